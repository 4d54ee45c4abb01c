#pragma once

#include <array>
#include <cmath>

#include "core/base/error.hpp"
#include "core/io/text.hpp"

namespace palatrace {

enum class Encoding { ascii, little_endian, big_endian };
enum class NumberType { none, int8, uint8, int16, uint16, int32, uint32, int64, uint64, float32, float64 };

inline bool is_whole_below(double value, std::size_t limit) {
  return value >= 0 && value < static_cast<double>(limit) && value == std::floor(value);
}

/// Returns the count, or throws ReadError with the cause alone.
inline std::size_t at_most(std::size_t count, std::size_t most) {
  if (count > most) throw ReadError("it is cut short or damaged: a count does not fit what it holds");
  return count;
}

inline std::size_t checked_count(std::string_view word, std::size_t most) {
  return at_most(parse_number<std::size_t>(word).value_or(most + 1), most);
}

/// A file's numbers, one after another. Throws ReadError with the cause alone.
class NumberStream {
 public:
  NumberStream(std::string_view body, Encoding encoding)
      : rest_(body),
        is_text_(encoding == Encoding::ascii),
        swaps_((encoding == Encoding::big_endian) != (std::endian::native == std::endian::big)) {}

  double next(NumberType type) {
    if (is_text_) return next_word();
    switch (type) {
      case NumberType::int8:
        return next_binary<std::int8_t>();
      case NumberType::uint8:
        return next_binary<std::uint8_t>();
      case NumberType::int16:
        return next_binary<std::int16_t>();
      case NumberType::uint16:
        return next_binary<std::uint16_t>();
      case NumberType::int32:
        return next_binary<std::int32_t>();
      case NumberType::uint32:
        return next_binary<std::uint32_t>();
      case NumberType::int64:
        return next_binary<std::int64_t>();
      case NumberType::uint64:
        return next_binary<std::uint64_t>();
      case NumberType::float32:
        return next_binary<float>();
      default:
        return next_binary<double>();
    }
  }

  /// What is left, for a format that has words between its numbers.
  std::string_view& rest() { return rest_; }

  /// More than padding is left when a count in the header is too small.
  [[nodiscard]] bool at_end() const {
    return std::ranges::all_of(rest_, [](char byte) { return is_space(byte) || byte == '\0' || byte == '\x1A'; });
  }

 private:
  template <typename Number>
  double next_binary() {
    std::array<char, sizeof(Number)> bytes{};
    if (rest_.size() < bytes.size()) throw ReadError("it is cut short");
    std::copy_n(rest_.begin(), bytes.size(), bytes.begin());
    rest_.remove_prefix(bytes.size());
    if (swaps_) std::ranges::reverse(bytes);
    return static_cast<double>(std::bit_cast<Number>(bytes));
  }

  double next_word() {
    const std::string_view word = take_word(rest_);
    if (word.empty()) throw ReadError("it is cut short");
    const auto value = parse_decimal(word);
    if (!value) throw ReadError("it is damaged: there is text where a number should be");
    return *value;
  }

  std::string_view rest_;
  bool is_text_;
  bool swaps_;
};

}  // namespace palatrace
