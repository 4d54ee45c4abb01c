#include "ui/model/case_model.hpp"

#include <algorithm>

#include "core/case/analysis.hpp"
#include "core/case/demo.hpp"

namespace palatrace {
namespace {

void return_to_unanalysed_draft(Case& patient_case) {
  patient_case.comparison.reset();
  patient_case.approval.reset();
}

}  // namespace

CaseModel::CaseModel(std::filesystem::path model_folder, Device device)
    : model_folder_(std::move(model_folder)), device_(device) {}

void CaseModel::open_scans(const std::filesystem::path& pre, const std::filesystem::path& post) {
  analyse([pre, post] { return Attempt{case_from_files(std::array{pre, post}), {}}; });
}

void CaseModel::open_demo() {
  analyse([] { return Attempt{demo_case(), {}}; });
}

void CaseModel::open_file(const std::filesystem::path& path) {
  analyse([path] {
    const OpenedCase opened = open_case(path);
    if (opened.contents.timepoints.size() < 2) {
      throw Error(tr("%1 holds fewer than two scans, so there is nothing to compare.")
                      .arg(to_text(path.filename()))
                      .toStdString());
    }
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
    if (edited.settings.reference == Reference::painted && pre_index != edited.pre_index) edited.settings = {};
    edited.pre_index = pre_index;
    edited.post_index = post_index;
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
  if (tooth && !(has_case() && comparison().teeth.contains(*tooth))) tooth.reset();
  if (tooth == selected_) return;
  selected_ = tooth;
  Q_EMIT selection_changed();
}

void CaseModel::set_preferences(const Preferences& preferences) {
  preferences_ = preferences;
  store_preferences(preferences_);
  Q_EMIT presentation_changed();
}

void CaseModel::analyse(std::function<Attempt()> load) {
  const Device device = device_ == Device::automatic ? preferences_.device : device_;
  jobs_.start(tr("Analysing the scans"),
              [this, source = std::move(load), device,
               folder = model_folder_](const Progress& progress) -> JobRunner::Completion {
                auto [working, origin] = source();
                progress.report(0.05);
                if (!std::ranges::all_of(working.timepoints, [](const Timepoint& timepoint) {
                      return timepoint.segmentation != nullptr;
                    })) {
                  segment_scans(working, Segmenter(folder, device), progress.part(0.05, 0.6));
                }
                try {
                  if (!working.comparison) compare_timepoints(working, progress.part(0.6, 0.9));
                } catch (const UnmeasurableError& error) {
                  using enum UnmeasurableError::Cause;
                  if ((error.cause != no_palate && error.cause != different_mouths) || working.settings.accept_doubtful)
                    throw;
                  return [this, working, origin, message = QString::fromUtf8(error.what())] {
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
  case_ = analysed;
  geometry_ = std::move(geometry);
  origin_ = origin;
  refused_.reset();
  if (!origin.edited || (selected_ && !comparison().teeth.contains(*selected_))) selected_.reset();
  if (!origin.file.empty()) remember_case(to_text(origin.file));
  Q_EMIT analysis_changed();
  Q_EMIT presentation_changed();
  Q_EMIT details_changed();
  Q_EMIT selection_changed();
}

}  // namespace palatrace
