#include "core/evaluation/evaluation.hpp"

#include <format>

#include "core/dataset/coarse_arch.hpp"
#include "core/evaluation/label_sheet.hpp"
#include "core/simulation/hard_cases/hard_case.hpp"
#include "core/simulation/rescan.hpp"

namespace palatrace {
namespace {

class Evaluator {
 public:
  Evaluator(const Segmenter& segmenter, const EvaluationOptions& options) : segmenter_(segmenter), options_(options) {}

  void add(Scan scan) {
    const CoarseArch coarse = coarse_arch(scan);
    const LabelledMesh truth{transformed(scan.surface, coarse.jaw_from_scan), scan.labels};
    scan.surface = transformed(std::move(scan.surface), Random(truth.labels.size()).pose(100));
    EvaluatedScan result{scan.file_name};
    Segmentation found{Labels(truth.labels.size(), Label::gum), {}};
    try {
      found = segmenter_.segment(scan);
    } catch (const UnmeasurableError& error) {
      result.refusal = error.what();
    }
    if (coarse.is_lower) {
      ++evaluation_.lower_count;
      evaluation_.refused_lower_count += result.refusal.empty() ? 0 : 1;
      return;
    }
    result.score = score_scan(truth, found);
    for (const auto& [face, label] : segmenter_.label_views(coarse))
      evaluation_.pixels.add(coarse.arch.labels[face],
                             label == Label::rugae && !result.score.rugae_iou ? Label::gum : label);
    worst_.emplace(result.score.tooth_iou(), Labelled{result.name, truth, std::move(found.labels)});
    if (worst_.size() > options_.worst_count) worst_.erase(std::prev(worst_.end()));
    options_.on_scan(result);
    evaluation_.uppers.push_back(std::move(result));
  }

  Evaluation finish() && {
    for (const auto& [iou, scan] : worst_)
      evaluation_.worst.emplace_back(scan.name, label_sheet(scan.truth, scan.found));
    return std::move(evaluation_);
  }

 private:
  struct Labelled {
    std::string name;
    LabelledMesh truth;
    Labels found;
  };

  const Segmenter& segmenter_;
  const EvaluationOptions& options_;
  Evaluation evaluation_;
  std::multimap<double, Labelled> worst_;
};

void add_hard_cases(Evaluator& evaluator, const Dataset& dataset, int count_per_scan) {
  std::vector<std::string> names;
  std::vector<Setup> setups;
  for (const LabelledFile& file : dataset.files) {
    const Scan scan = dataset.read(file);
    const CoarseArch coarse = coarse_arch(scan);
    if (coarse.is_lower) continue;
    names.push_back(scan.file_name);
    setups.push_back(take_apart(coarse.arch));
  }
  for (std::size_t i = 0; i < setups.size(); ++i) {
    for (int variant = 1; variant <= count_per_scan; ++variant) {
      Random random(1000 * i + variant);
      auto [mesh, labels] = rescan(hard_case(setups[i], setups, 1, random), 0.3);
      evaluator.add({.file_name = std::format("{} #{}", names[i], variant),
                     .surface = std::move(mesh),
                     .labels = std::move(labels)});
    }
  }
}

}  // namespace

Evaluation evaluate(const Dataset& dataset, const Segmenter& segmenter, const EvaluationOptions& options) {
  Evaluator evaluator(segmenter, options);
  if (options.hard_cases_per_scan > 0) {
    add_hard_cases(evaluator, dataset, options.hard_cases_per_scan);
  } else {
    for (const LabelledFile& file : dataset.files) evaluator.add(dataset.read(file));
  }
  return std::move(evaluator).finish();
}

}  // namespace palatrace
