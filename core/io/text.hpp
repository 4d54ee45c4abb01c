#pragma once

#include <algorithm>
#include <bit>
#include <charconv>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace palatrace {

inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

constexpr bool is_space(char letter) { return letter == ' ' || (letter >= '\t' && letter <= '\r'); }

constexpr std::string_view trimmed(std::string_view text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

/// Removes the next word from `text` and returns it. Empty at the end.
constexpr std::string_view take_word(std::string_view& text) {
  const auto start = std::ranges::find_if_not(text, is_space);
  const auto end = std::find_if(start, text.end(), is_space);
  text = {end, text.end()};
  return {start, end};
}

/// Changes ASCII letters only, whatever the locale.
inline std::string lower_case(std::string text) {
  for (char& letter : text) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return text;
}

/// Nothing unless the whole word is a number.
template <typename Number>
std::optional<Number> parse_number(std::string_view word) {
  Number value{};
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
  return error == std::errc() && end == word.data() + word.size() ? std::optional(value) : std::nullopt;
}

/// Also with a plus sign, or with the decimal comma of converters that follow the system's locale.
inline std::optional<double> parse_decimal(std::string_view word) {
  if (word.starts_with('+')) word.remove_prefix(1);
  if (const auto value = parse_number<double>(word)) return value;
  std::string with_point(word);
  std::ranges::replace(with_point, ',', '.');
  return parse_number<double>(with_point);
}

/// Of up to eight bytes.
constexpr std::uint64_t unsigned_from_bytes(std::string_view bytes, std::endian order) {
  std::uint64_t number = 0;
  for (std::size_t i = 0; i < bytes.size(); ++i)
    number = number << 8 | static_cast<std::uint8_t>(bytes[order == std::endian::big ? i : bytes.size() - 1 - i]);
  return number;
}

/// Calls `visit` with what follows each `marker`.
void for_each_after(std::string_view text, std::string_view marker, const auto& visit) {
  for (auto at = text.find(marker); at != std::string_view::npos; at = text.find(marker, at + 1))
    visit(text.substr(at + marker.size()));
}

}  // namespace palatrace
