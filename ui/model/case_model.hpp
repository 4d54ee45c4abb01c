#pragma once

#include "core/case/case_file.hpp"
#include "ui/model/job_runner.hpp"
#include "ui/model/preferences.hpp"
#include "ui/presentation/case_geometry.hpp"

namespace palatrace {

/// The open case, with no widgets. A case is only ever held together with its own analysis: a change that affects the
/// numbers is made on a copy, which replaces the case when its job succeeds.
class CaseModel : public QObject {
  Q_OBJECT

 public:
  using Edit = std::function<void(Case&)>;

  /// Any `device` but automatic overrides the preferences.
  CaseModel(std::filesystem::path model_folder, Device device);

  [[nodiscard]] bool has_case() const { return geometry_ != nullptr; }
  [[nodiscard]] const Case& patient_case() const { return case_; }
  [[nodiscard]] const Comparison& comparison() const { return *case_.comparison; }
  [[nodiscard]] const std::shared_ptr<const CaseGeometry>& geometry() const { return geometry_; }
  [[nodiscard]] const Preferences& preferences() const { return preferences_; }
  [[nodiscard]] std::optional<Tooth> selected() const { return selected_; }
  /// Whether the user has done work that no file holds.
  [[nodiscard]] bool modified() const { return origin_.edited; }
  /// Empty until the case is saved.
  [[nodiscard]] const std::filesystem::path& file() const { return origin_.file; }
  /// The file that `recover` read this case from, until it is saved.
  [[nodiscard]] const std::filesystem::path& recovered_from() const { return origin_.recovery_file; }
  [[nodiscard]] JobRunner& jobs() { return jobs_; }

  void open_scans(const std::filesystem::path& pre, const std::filesystem::path& post);
  void open_demo();
  void open_file(const std::filesystem::path& path);
  /// Opens a case as unsaved work, so that saving it asks where.
  void recover(const std::filesystem::path& recovery_file);
  /// Throws Error.
  void save(const std::filesystem::path& path);
  void close();

  /// For what no number depends on. Like every edit, it returns the case to draft.
  void edit_details(const Edit& edit);
  void edit_and_reanalyse(const Edit& edit);
  void compare_between(std::size_t pre_index, std::size_t post_index);
  void swap_scans() { compare_between(case_.post_index, case_.pre_index); }
  void add_scan(const std::filesystem::path& path);
  /// Analyses the case that was last refused again, keeping its labels.
  void retry_refused(const ComparisonSettings& settings);
  void approve(const QString& name);

  void select(std::optional<Tooth> tooth);
  void set_preferences(const Preferences& preferences);

 Q_SIGNALS:
  void analysis_changed();
  /// After `analysis_changed`, and when the preferences change: every number must be shown anew.
  void presentation_changed();
  void details_changed();
  void selection_changed();
  /// The scans were labelled but not compared. `retry_refused` can go on.
  void refused(const QString& message, const palatrace::Case& attempt);

 private:
  /// Where an analysed case came from.
  struct Origin {
    std::filesystem::path file;
    bool edited = false;
    std::optional<CaseRevision> revision;
    std::filesystem::path recovery_file;
  };

  using Attempt = std::pair<Case, Origin>;

  void analyse(std::function<Attempt()> load);
  void adopt(const Case& analysed, std::shared_ptr<const CaseGeometry> geometry, const Origin& origin);

  std::filesystem::path model_folder_;
  Device device_;
  Preferences preferences_ = load_preferences();
  Case case_;
  std::shared_ptr<const CaseGeometry> geometry_;
  Origin origin_;
  std::optional<Tooth> selected_;
  std::optional<Attempt> refused_;
  JobRunner jobs_;
};

}  // namespace palatrace
