#include "core/case/dates.hpp"

#include <array>
#include <format>
#include <vector>

#include "core/base/error.hpp"
#include "core/io/text.hpp"

namespace palatrace {
namespace {

/// The runs of digits and of letters before any time of day.
std::vector<std::string> date_parts(const std::string& text) {
  std::vector<std::string> parts;
  const auto is_digit = [](char letter) { return letter >= '0' && letter <= '9'; };
  const auto is_letter = [](char letter) { return letter >= 'a' && letter <= 'z'; };
  for (auto at = text.begin(); at != text.end();) {
    const auto end =
        is_digit(*at) ? std::find_if_not(at, text.end(), is_digit) : std::find_if_not(at, text.end(), is_letter);
    if (end != text.end() && *end == ':') break;
    if (end != at) parts.emplace_back(at, end);
    at = end == at ? at + 1 : end;
  }
  std::erase_if(parts, [](const std::string& part) {
    return part == "t" || part == "st" || part == "nd" || part == "rd" || part == "th";
  });
  if (parts.size() == 1 && parts[0].size() == 8)
    return {parts[0].substr(0, 4), parts[0].substr(4, 2), parts[0].substr(6)};
  return parts;
}

std::optional<unsigned> named_month(std::string_view word) {
  constexpr std::array<std::string_view, 12> names{"january",   "february", "march",    "april",
                                                   "may",       "june",     "july",     "august",
                                                   "september", "october",  "november", "december"};
  for (unsigned month = 0; month < names.size(); ++month) {
    if (word.size() >= 3 && names[month].starts_with(word)) return month + 1;
  }
  return std::nullopt;
}

std::optional<Date> valid_date(std::string_view year_text, std::string_view month_text, std::string_view day_text) {
  const int year = parse_number<int>(year_text).value_or(0);
  const unsigned month = named_month(month_text).value_or(parse_number<std::uint8_t>(month_text).value_or(0));
  const unsigned day = parse_number<std::uint8_t>(day_text).value_or(0);
  if (year < 1900 || year > 2200) return std::nullopt;
  const Date date{std::chrono::year(year), std::chrono::month(month), std::chrono::day(day)};
  return date.ok() ? std::optional(date) : std::nullopt;
}

}  // namespace

std::string date_text(const std::optional<Date>& date) {
  if (!date) return {};
  return std::format("{:04}-{:02}-{:02}", static_cast<int>(date->year()), static_cast<unsigned>(date->month()),
                     static_cast<unsigned>(date->day()));
}

std::optional<Date> parse_date(std::string_view text, DateOrder order) {
  if (trimmed(text).empty()) return std::nullopt;
  const std::vector<std::string> parts = date_parts(lower_case(std::string(text)));
  if (parts.size() == 3) {
    if (const auto year_first = valid_date(parts[0], parts[1], parts[2])) return year_first;
    auto day_first = valid_date(parts[2], parts[1], parts[0]);
    auto month_first = valid_date(parts[2], parts[0], parts[1]);
    if (!named_month(parts[0]) && !named_month(parts[1])) {
      if (order == DateOrder::unknown && std::ranges::count(text, '.') >= 2) order = DateOrder::day_first;
      if (order == DateOrder::day_first) month_first.reset();
      if (order == DateOrder::month_first) day_first.reset();
    }
    if (day_first && month_first && day_first != month_first) {
      throw UsageError(std::format("\"{}\" could be {} or {}. Write it in that form, or give --date-order.", text,
                                   date_text(day_first), date_text(month_first)));
    }
    if (day_first || month_first) return day_first ? day_first : month_first;
  }
  throw UsageError(
      std::format("\"{}\" is not a date with a day, a month and a full year. Write it as YYYY-MM-DD.", text));
}

std::optional<int> days_between(const std::optional<Date>& earlier, const std::optional<Date>& later) {
  if (!earlier || !later) return std::nullopt;
  return static_cast<int>((std::chrono::sys_days(*later) - std::chrono::sys_days(*earlier)).count());
}

void check_date_order(const std::optional<Date>& pre, const std::optional<Date>& post) {
  if (days_between(pre, post).value_or(0) >= 0) return;
  throw UsageError(
      std::format("The post-treatment date {} is before the pre-treatment date {}. Check the dates, and that the "
                  "earlier scan comes first.",
                  date_text(post), date_text(pre)));
}

}  // namespace palatrace
