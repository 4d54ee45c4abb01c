#include "app/slashed_numbers.hpp"

#include <format>
#include <ranges>

#include "core/base/error.hpp"
#include "core/io/text.hpp"

namespace palatrace {

std::vector<int> slashed_numbers(std::string_view text) {
  std::vector<int> numbers;
  for (const auto part : std::views::split(text, '/'))
    numbers.push_back(std::optional<int>(parse_number<std::uint16_t>(trimmed(std::string_view(part)))).value_or(-1));
  return numbers;
}

Share parse_share(std::string_view option, std::string_view text, int least_count) {
  const std::vector<int> parts = slashed_numbers(text);
  if (parts.size() != 2 || parts[0] < 1 || parts[0] > parts[1] || parts[1] < least_count)
    throw UsageError(std::format("{}: \"{}\" is not I/N with I from 1 to N, such as 2/8.", option, text));
  return {parts[0], parts[1]};
}

}  // namespace palatrace
