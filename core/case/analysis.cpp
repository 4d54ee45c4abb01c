#include "core/case/analysis.hpp"

#include <tbb/parallel_for.h>

#include <format>
#include <mutex>
#include <numeric>

namespace palatrace {
namespace {

/// Of several failures the first in order is thrown, so that a message does not depend on timing.
void for_each_at_once(std::size_t count, const std::function<void(std::size_t)>& work) {
  std::vector<std::exception_ptr> failures(count);
  tbb::parallel_for(std::size_t{0}, count, [&](std::size_t index) {
    try {
      work(index);
    } catch (...) {
      failures[index] = std::current_exception();
    }
  });
  for (const auto& failure : failures) {
    if (failure) std::rethrow_exception(failure);
  }
}

/// Scanners give every export the same file name, so the scan's role is named too.
std::string scan_title(const Case& patient_case, std::size_t index) {
  const std::string& name = patient_case.timepoints[index].scan->file_name;
  if (patient_case.timepoints.size() == 1) return name;
  return name + (index == patient_case.pre_index    ? " (before treatment)"
                 : index == patient_case.post_index ? " (after treatment)"
                                                    : "");
}

ComparedScan compared(const Timepoint& timepoint) {
  if (!timepoint.segmentation) throw Error(timepoint.scan->file_name + ": it has no labels yet. Analyse it first.");
  ComparedScan scan{timepoint.scan->surface, timepoint.segmentation->labels, {}};
  for (const auto& [tooth, confidence] : timepoint.segmentation->confidence)
    scan.number_probability[tooth] = confidence.probability;
  return scan;
}

void apply_renumbering(Timepoint& timepoint, const Renumbering& renumbering) {
  if (renumbering.empty()) return;
  Segmentation mended = *timepoint.segmentation;
  renumber(mended.labels, renumbering);
  for (const auto& [old_number, new_number] : renumbering) mended.confidence.erase(old_number);
  for (const auto& [old_number, confidence] : timepoint.segmentation->confidence) {
    if (renumbering.contains(old_number))
      mended.confidence[renumbering.at(old_number)] = {confidence.probability, old_number};
  }
  timepoint.segmentation = std::make_shared<const Segmentation>(std::move(mended));
}

}  // namespace

Case case_from_files(std::span<const std::filesystem::path> paths) {
  Case patient_case;
  patient_case.timepoints.resize(paths.size());
  for_each_at_once(paths.size(), [&](std::size_t index) {
    patient_case.timepoints[index].scan = std::make_shared<const Scan>(read_scan(paths[index]));
  });
  patient_case.synthetic = std::ranges::any_of(patient_case.timepoints,
                                               [](const Timepoint& timepoint) { return timepoint.scan->synthetic; });
  return patient_case;
}

void segment_scans(Case& patient_case, const Segmenter& segmenter, const Progress& progress) {
  std::vector<std::size_t> unlabelled;
  for (std::size_t index = 0; index < patient_case.timepoints.size(); ++index) {
    if (!patient_case.timepoints[index].segmentation) unlabelled.push_back(index);
  }
  std::mutex mutex;
  std::vector<double> fractions(unlabelled.size(), 0);
  for_each_at_once(unlabelled.size(), [&](std::size_t job) {
    const auto report = [&](double fraction) {
      const std::scoped_lock lock(mutex);
      fractions[job] = fraction;
      progress.report(std::reduce(fractions.begin(), fractions.end()) / static_cast<double>(fractions.size()));
    };
    Timepoint& timepoint = patient_case.timepoints[unlabelled[job]];
    try {
      timepoint.segmentation =
          std::make_shared<const Segmentation>(segmenter.segment(timepoint.scan->surface, {report, progress.stop}));
    } catch (const UnmeasurableError& error) {
      throw UnmeasurableError(error.cause, scan_title(patient_case, unlabelled[job]) + ": " + error.what());
    }
  });
  if (!unlabelled.empty()) patient_case.model_version = segmenter.model_version();
}

void use_file_labels(Case& patient_case) {
  for (std::size_t index = 0; index < patient_case.timepoints.size(); ++index) {
    Timepoint& timepoint = patient_case.timepoints[index];
    const Labels& labels = timepoint.scan->labels;
    if (labels.empty()) {
      throw ReadError(scan_title(patient_case, index) +
                      ": it has no labels that can be used, which are 0 for gum, 1 for rugae and FDI numbers. Leave "
                      "the labelling to the model.");
    }
    if (2 * std::ranges::count_if(labels, is_lower_tooth) > std::ranges::count_if(labels, is_tooth)) {
      throw UnmeasurableError(
          UnmeasurableError::Cause::lower_jaw,
          scan_title(patient_case, index) + ": its labels are those of a lower jaw. Choose the scan of the upper jaw.");
    }
    timepoint.segmentation = std::make_shared<const Segmentation>(labels);
  }
  patient_case.model_version.clear();
}

void compare_timepoints(Case& patient_case, const Progress& progress) {
  try {
    patient_case.comparison = std::make_shared<const Comparison>(
        compare_scans(compared(patient_case.pre()), compared(patient_case.post()), patient_case.settings, progress));
  } catch (const UnmeasurableError& error) {
    throw UnmeasurableError(error.cause, std::format("{} and {}: {}", patient_case.pre().scan->file_name,
                                                     patient_case.post().scan->file_name, error.what()));
  }
  apply_renumbering(patient_case.timepoints[patient_case.pre_index], patient_case.comparison->pre_renumbering);
  apply_renumbering(patient_case.timepoints[patient_case.post_index], patient_case.comparison->post_renumbering);
  patient_case.approval.reset();
}

}  // namespace palatrace
