#pragma once

#include <string_view>
#include <vector>

namespace palatrace {

/// The numbers of "80/10/10". A part that is no number gives -1.
std::vector<int> slashed_numbers(std::string_view text);

/// One of several equal parts of a job, counted from 1.
struct Share {
  int number;
  int count;
};

/// Reads "2/8". Throws UsageError, which names `option`.
Share parse_share(std::string_view option, std::string_view text, int least_count);

}  // namespace palatrace
