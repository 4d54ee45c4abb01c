#include "core/case/analysis.hpp"

#include <oneapi/tbb/parallel_for.h>

#include <format>
#include <mutex>
#include <numeric>
#include <ranges>

#include "core/mesh/rigid_fit.hpp"
#include "core/movement/comparison_aids.hpp"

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

ComparedScan compared(const Timepoint& timepoint, bool keeps_numbers = false) {
  if (!timepoint.segmentation) throw Error(timepoint.scan->file_name + ": it has no labels yet. Analyse it first.");
  ComparedScan scan{timepoint.scan->surface, timepoint.segmentation->labels, {}, *timepoint.corrections, keeps_numbers};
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

/// The user's matches between the two scans that are compared, the latest first.
ComparisonAids aids_of(const Case& patient_case) {
  ComparisonAids aids;
  for (const HandMatch& match : std::views::reverse(patient_case.hand_matches)) {
    if (!std::ranges::is_permutation(match.scans, std::array{patient_case.pre_index, patient_case.post_index}))
      continue;
    const std::size_t pre = match.scans[0] == patient_case.pre_index ? 0 : 1;
    std::vector<PointPair> points;
    points.reserve(match.faces.size());
    for (const auto& faces : match.faces) {
      points.push_back({patient_case.pre().scan->surface.centre_mm(faces[pre]),
                        patient_case.post().scan->surface.centre_mm(faces[1 - pre])});
    }
    const auto post_from_pre = points.size() < 3 ? std::nullopt : std::optional(fit_rigid(points));
    const auto before = tooth_of(patient_case.pre().segmentation->labels[match.faces.front()[pre]]);
    const auto after = tooth_of(patient_case.post().segmentation->labels[match.faces.front()[1 - pre]]);
    if (match.is_crown && before && after) aids.hand_pairs.push_back({*before, *after, post_from_pre});
    if (!match.is_crown && post_from_pre && !aids.rough_pre_from_post)
      aids.rough_pre_from_post = post_from_pre->inverse();
  }
  return aids;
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
  std::vector<Timepoint> settled;
  std::ranges::copy_if(patient_case.timepoints, std::back_inserter(settled),
                       [](const Timepoint& timepoint) { return timepoint.segmentation != nullptr; });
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
          std::make_shared<const Segmentation>(segmenter.segment(*timepoint.scan, {report, progress.stop}));
    } catch (const UnmeasurableError& error) {
      throw UnmeasurableError(error.cause, scan_title(patient_case, unlabelled[job]) + ": " + error.what());
    }
  });
  if (unlabelled.empty()) return;
  for (const std::size_t index : unlabelled) {
    if (unlabelled.size() == 2 && settled.empty())
      break;  // Two new scans mend each other's numbers when they are compared.
    adopt_numbers(patient_case.timepoints[index], settled);
    settled.push_back(patient_case.timepoints[index]);
  }
  note_model(patient_case, segmenter.model_version());
}

void note_model(Case& patient_case, const std::string& model_version) {
  std::string& known = patient_case.model_version;
  if (!known.contains(model_version)) known += (known.empty() ? "" : ", ") + model_version;
}

void adopt_numbers(Timepoint& timepoint, std::span<const Timepoint> others) {
  for (const Timepoint& other : others) {
    try {
      apply_renumbering(timepoint, numbers_to_match(compared(other), compared(timepoint)));
    } catch (const UnmeasurableError&) {
      continue;  // A scan that is not yet labelled far enough has no numbers to give.
    }
  }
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
    if (labels_lower_jaw(labels)) {
      throw UnmeasurableError(
          UnmeasurableError::Cause::lower_jaw,
          scan_title(patient_case, index) + ": its labels are those of a lower jaw. Choose the scan of the upper jaw.");
    }
    timepoint.segmentation = std::make_shared<const Segmentation>(labels);
  }
  patient_case.model_version.clear();
}

std::vector<Index> painted_region(const Case& patient_case) {
  const Marks& marks = patient_case.pre().corrections->marks;
  std::vector<Index> faces = marks.faces_with(Mark::reference);
  if (faces.empty()) faces = patient_case.settings.painted_faces;
  std::erase_if(faces, [&](Index face) { return face < marks.bits.size() && marks.keeps_out_of_fits(face); });
  return faces;
}

void drop_empty_reference(Case& patient_case) {
  if (patient_case.settings.reference == Reference::painted && painted_region(patient_case).empty())
    patient_case.settings.reference = Reference::palate;
}

void compare_timepoints(Case& patient_case, const Progress& progress, ComparisonMemory* memory) {
  const bool keeps_numbers =
      patient_case.timepoints.size() > 2 || !patient_case.history.edits.empty() || patient_case.history.withheld;
  const ComparedScan pre = compared(patient_case.pre(), keeps_numbers);
  const ComparedScan post = compared(patient_case.post(), keeps_numbers);
  ComparisonSettings settings = patient_case.settings;
  settings.painted_faces = painted_region(patient_case);
  ComparisonAids aids = aids_of(patient_case);
  aids.memory = memory;
  try {
    patient_case.comparison = std::make_shared<const Comparison>(compare_scans(pre, post, settings, progress, &aids));
  } catch (const UnmeasurableError& error) {
    throw UnmeasurableError(error.cause, std::format("{} and {}: {}", patient_case.pre().scan->file_name,
                                                     patient_case.post().scan->file_name, error.what()));
  }
  apply_renumbering(patient_case.timepoints[patient_case.pre_index], patient_case.comparison->pre_renumbering);
  apply_renumbering(patient_case.timepoints[patient_case.post_index], patient_case.comparison->post_renumbering);
  patient_case.approval.reset();
}

}  // namespace palatrace
