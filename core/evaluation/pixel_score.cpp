#include "core/evaluation/pixel_score.hpp"

namespace palatrace {

double PixelScore::accuracy() const {
  double right = 0;
  double all = 0;
  for (const auto& [labels, count] : counts_) {
    right += labels.first == labels.second ? static_cast<double>(count) : 0;
    all += static_cast<double>(count);
  }
  return right / std::max(all, 1.0);
}

std::map<Label, PixelScore::OfClass> PixelScore::classes() const {
  std::map<Label, std::size_t> in_truth;
  std::map<Label, double> predicted;
  for (const auto& [labels, count] : counts_) {
    in_truth[labels.first] += count;
    predicted[labels.second] += static_cast<double>(count);
  }
  std::map<Label, OfClass> scores;
  for (const auto& [label, count] : in_truth) {
    const auto entry = counts_.find({label, label});
    const double right = entry == counts_.end() ? 0 : static_cast<double>(entry->second);
    scores[label] = {count, right / std::max(predicted[label], 1.0),
                     right / (static_cast<double>(count) + predicted[label] - right)};
  }
  return scores;
}

}  // namespace palatrace
