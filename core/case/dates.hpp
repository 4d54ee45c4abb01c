#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

namespace palatrace {

using Date = std::chrono::year_month_day;

/// How to read a date such as 01/02/2024.
enum class DateOrder { unknown, day_first, month_first };

/// "2024-03-05", or nothing for no date.
std::string date_text(const std::optional<Date>& date);

/// Reads 2024-03-05, 5.3.2024, 5 Mar 2024, March 5, 2024 and the like, and ignores a time of day. Blank is no date.
/// Throws UsageError for anything else, and where the day could be taken for the month.
std::optional<Date> parse_date(std::string_view text, DateOrder order = DateOrder::unknown);

/// Nothing unless both dates are known.
std::optional<int> days_between(const std::optional<Date>& earlier, const std::optional<Date>& later);

/// Throws UsageError when treatment would end before it began.
void check_date_order(const std::optional<Date>& pre, const std::optional<Date>& post);

}  // namespace palatrace
