#include "ui/model/case_model.hpp"

#include <oneapi/tbb/parallel_for.h>

#include <algorithm>

#include "core/case/analysis.hpp"
#include "core/case/case_edits.hpp"
#include "core/case/demo.hpp"

namespace palatrace {
namespace {

void return_to_unanalysed_draft(Case& patient_case) {
  patient_case.comparison.reset();
  patient_case.approval.reset();
}

}  // namespace

CaseModel::CaseModel(std::filesystem::path model_folder, Device device)
    : model_folder_(std::move(model_folder)), device_(device) {
  connect(&live_, &LiveComparison::compared, this, [this](const std::shared_ptr<const Comparison>& comparison) {
    numbers_ = case_.comparison = comparison;
    Q_EMIT numbers_changed();
  });
  connect(&live_, &LiveComparison::failed, this, [this](const QString& message) {
    numbers_.reset();
    numbers_problem_ = message;
    Q_EMIT numbers_changed();
  });
}

void CaseModel::open_scans(const std::filesystem::path& pre, const std::filesystem::path& post) {
  analyse([pre, post] { return Attempt{case_from_files(std::array{pre, post}), {}}; });
}

void CaseModel::open_single_scan(const std::filesystem::path& path, FirstLabels labels) {
  analyse([path, labels] {
    Case single = case_from_files(std::array{path});
    Timepoint& only = single.timepoints.front();
    if (labels == FirstLabels::file) use_file_labels(single);
    if (labels == FirstLabels::none)
      only.segmentation = std::make_shared<const Segmentation>(Labels(only.scan->surface.faces.size(), Label::gum));
    return Attempt{single, {}};
  });
}

void CaseModel::open_demo() {
  analyse([] { return Attempt{demo_case(), {}}; });
}

void CaseModel::open_file(const std::filesystem::path& path) {
  analyse([path] {
    const OpenedCase opened = open_case(path);
    if (opened.contents.timepoints.empty())
      throw Error(tr("%1 holds no scan.").arg(to_text(path.filename())).toStdString());
    return Attempt{opened.contents, {.file = path, .revision = opened.revision}};
  });
}

void CaseModel::recover(const std::filesystem::path& recovery_file) {
  analyse([recovery_file] {
    return Attempt{open_case(recovery_file).contents, {.edited = true, .recovery_file = recovery_file}};
  });
}

void CaseModel::save(const std::filesystem::path& path) {
  const CaseRevision revision = save_case(case_, path, path == origin_.file ? origin_.revision : std::nullopt);
  origin_ = {.file = path, .revision = revision};
  remember_case(to_text(path));
  Q_EMIT details_changed();
}

void CaseModel::close() {
  jobs_.cancel();
  adopt({}, nullptr, {});
}

void CaseModel::edit_details(const Edit& edit) {
  edit(case_);
  case_.approval.reset();
  origin_.edited = true;
  Q_EMIT details_changed();
}

void CaseModel::edit_and_reanalyse(const Edit& edit) {
  analyse([edited = case_, origin = origin_, edit]() mutable {
    edit(edited);
    return_to_unanalysed_draft(edited);
    origin.edited = true;
    return Attempt{edited, origin};
  });
}

void CaseModel::compare_between(std::size_t pre_index, std::size_t post_index) {
  edit_and_reanalyse([=](Case& edited) {
    // Painted faces belong to the scan that they were painted on.
    if (pre_index != edited.pre_index) edited.settings.painted_faces.clear();
    edited.pre_index = pre_index;
    edited.post_index = post_index;
    drop_empty_reference(edited);
  });
}

void CaseModel::add_scan(const std::filesystem::path& path) {
  edit_and_reanalyse([path](Case& edited) {
    edited.post_index = edited.timepoints.size();
    const Case added = case_from_files(std::array{path});
    edited.timepoints.push_back(added.timepoints.front());
    edited.synthetic = edited.synthetic || added.synthetic;
    edited.settings.accept_doubtful = false;  // That consent was given for other scans.
  });
}

void CaseModel::retry_refused(const ComparisonSettings& settings) {
  if (!refused_) return;
  refused_->first.settings = settings;
  analyse([attempt = *refused_] { return attempt; });
}

void CaseModel::approve(const QString& name) {
  case_.approval =
      Approval{name.toStdString(), std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now())};
  origin_.edited = true;
  Q_EMIT details_changed();
}

void CaseModel::select(std::optional<Tooth> tooth) {
  if (tooth && !correcting() && !(has_case() && comparison().teeth.contains(*tooth))) tooth.reset();
  if (tooth == selected_) return;
  selected_ = tooth;
  Q_EMIT selection_changed();
}

void CaseModel::set_preferences(const Preferences& preferences) {
  preferences_ = preferences;
  store_preferences(preferences_);
  Q_EMIT presentation_changed();
  if (case_.timepoints.empty() || case_.reference_point == preferences.report.reference_point) return;
  // Another reading of the same movements, so an approval stands.
  case_.reference_point = preferences.report.reference_point;
  origin_.edited = true;
  Q_EMIT details_changed();
}

std::function<Segmenter()> CaseModel::segmenter_source() const {
  const bool is_preferred = model_folder_ == shipped_model_folder() && !preferences_.model_folder.empty();
  return [is_preferred, folder = is_preferred ? to_path(to_qt(preferences_.model_folder)) : model_folder_,
          device = device_ == Device::automatic ? preferences_.device : device_] {
    if (!is_preferred) return Segmenter::in_background(folder, device);
    try {
      return Segmenter(folder, device);
    } catch (const ReadError& error) {
      throw ReadError(std::string(error.what()) + ' ' +
                      tr("The model's folder is set in the preferences.").toStdString());
    }
  };
}

void CaseModel::analyse(std::function<Attempt()> load) {
  jobs_.start(
      tr("Analysing the scans"),
      [this, source = std::move(load), segmenter = segmenter_source(),
       open_scans = case_.timepoints](const Progress& progress) -> JobRunner::Completion {
        auto [working, origin] = source();
        progress.report(0.05);
        if (!std::ranges::all_of(working.timepoints,
                                 [](const Timepoint& timepoint) { return timepoint.segmentation != nullptr; })) {
          const Segmenter model = segmenter();
          segment_scans(working, model, progress.part(0.05, 0.6));
          // Only a build for CUDA has one, and that is started from a terminal.
          if (const std::string notice = model.device_notice(); !notice.empty()) qWarning("%s", notice.c_str());
        }
        if (working.timepoints.size() == 1) return prepare_workbench({working, origin}, progress.part(0.6, 1));
        try {
          if (!working.comparison) compare_timepoints(working, progress.part(0.6, 0.9));
        } catch (const Error& error) {
          if (error.exit_code() != ExitCode::unmeasurable) throw;
          // Work that was saved half done must open again, whatever state it is in.
          const bool is_open = !open_scans.empty() && open_scans.front().scan == working.timepoints.front().scan;
          if (!working.history.edits.empty() && (!is_open || open_scans.size() == 1))
            return prepare_workbench({working, origin}, progress.part(0.9, 1));
          using enum UnmeasurableError::Cause;
          const auto* refusal = dynamic_cast<const UnmeasurableError*>(&error);
          if (!refusal || (refusal->cause != no_palate && refusal->cause != different_mouths) ||
              working.settings.accept_doubtful)
            throw;
          return [this, working, origin, message = from_core(error.what())] {
            refused_.emplace(working, origin);
            Q_EMIT refused(message, working);
          };
        }
        return [this, working, origin, drawn = case_geometry(working, progress.part(0.9, 1))] {
          adopt(working, drawn, origin);
        };
      });
}

void CaseModel::adopt(const Case& analysed, std::shared_ptr<const CaseGeometry> geometry, const Origin& origin) {
  live_.reset();
  case_ = analysed;
  numbers_ = case_.comparison;
  geometry_ = std::move(geometry);
  origin_ = origin;
  refused_.reset();
  prepared_.clear();
  preferences_.report.reference_point = case_.reference_point;
  if (!origin.edited || !numbers_ || (selected_ && !numbers_->teeth.contains(*selected_))) selected_.reset();
  if (!origin.file.empty()) remember_case(to_text(origin.file));
  Q_EMIT correcting_changed();
  Q_EMIT analysis_changed();
  Q_EMIT presentation_changed();
  Q_EMIT details_changed();
  Q_EMIT selection_changed();
}

JobRunner::Completion CaseModel::prepare_workbench(const Attempt& attempt, const Progress& progress) {
  const std::vector<Timepoint>& timepoints = attempt.first.timepoints;
  PreparedScans prepared(timepoints.size());
  tbb::parallel_for(std::size_t{0}, prepared.size(), [&](std::size_t scan) {
    prepared[scan] = std::make_shared<const PreparedScan>(timepoints[scan].scan);
  });
  progress.report(1);
  return [this, attempt, prepared] {
    if (!attempt.first.comparison || attempt.first.comparison != case_.comparison)
      adopt(attempt.first, nullptr, attempt.second);
    prepared_ = prepared;
    refresh_numbers();
    Q_EMIT correcting_changed();
    Q_EMIT numbers_changed();
    Q_EMIT details_changed();
  };
}

void CaseModel::begin_correcting() {
  jobs_.start(tr("Preparing the tools"), [this, attempt = Attempt{case_, origin_}](const Progress& progress) {
    return prepare_workbench(attempt, progress);
  });
}

void CaseModel::correct_refused() {
  if (!refused_) return;
  jobs_.start(tr("Preparing the tools"),
              [this, attempt = *refused_](const Progress& progress) { return prepare_workbench(attempt, progress); });
}

void CaseModel::correct(const Edit& edit) {
  Case edited = case_;
  edit(edited);
  take_correction(std::move(edited));
}

void CaseModel::correct_in_background(const QString& title, const std::function<void(Case&, const Progress&)>& edit) {
  jobs_.start(title, [this, edit, edited = case_](const Progress& progress) mutable -> JobRunner::Completion {
    edit(edited, progress);
    return [this, edited] { take_correction(edited); };
  });
}

void CaseModel::relabel_scan(std::size_t scan) {
  correct_in_background(tr("Labelling the scan"),
                        [scan, segmenter = segmenter_source()](Case& edited, const Progress& progress) {
                          relabel(edited, scan, segmenter(), progress);
                        });
}

void CaseModel::take_correction(Case edited) {
  const bool has_changed = edited.history.done_count != case_.history.done_count;
  if (has_changed) {
    case_ = std::move(edited);
    origin_.edited = true;
    geometry_.reset();
    refresh_numbers();
  }
  Q_EMIT corrected();
  if (!has_changed) return;
  Q_EMIT numbers_changed();
  Q_EMIT details_changed();
}

void CaseModel::refresh_numbers() {
  if (!case_.comparison && case_.timepoints.size() > 1) live_.request(case_);
}

void CaseModel::finish_correcting() {
  if (geometry_) {
    adopt(Case(case_), geometry_, Origin(origin_));
    return;
  }
  Case edited = case_;
  edited.comparison.reset();
  analyse([attempt = Attempt{edited, origin_}] { return attempt; });
}

}  // namespace palatrace
