#pragma once

#include "core/case/case_file.hpp"
#include "core/segmentation/segmenter.hpp"
#include "ui/model/live_comparison.hpp"
#include "ui/model/preferences.hpp"
#include "ui/presentation/case_geometry.hpp"
#include "ui/presentation/prepared_scan.hpp"

namespace palatrace {

/// What a single scan's labels start from.
enum class FirstLabels { model, file, none };

/// The open case, with no widgets. In review, a case is only ever held together with its own analysis: a change that
/// affects the numbers is made on a copy, which replaces the case when its job succeeds. While it is being corrected,
/// each edit takes effect at once and drops the case's comparison, and a new one follows.
class CaseModel : public QObject {
  Q_OBJECT

 public:
  using Edit = std::function<void(Case&)>;

  /// Any `device` but automatic overrides the preferences, and so does any `model_folder` but the shipped one.
  CaseModel(std::filesystem::path model_folder, Device device);

  /// Whether a case is in review.
  [[nodiscard]] bool has_case() const { return geometry_ != nullptr && !correcting(); }
  [[nodiscard]] bool correcting() const { return !prepared_.empty(); }
  [[nodiscard]] const Case& patient_case() const { return case_; }
  [[nodiscard]] const Comparison& comparison() const { return *numbers_; }
  /// The latest comparison, or null. It is stale while `numbers_are_coming`.
  [[nodiscard]] const Comparison* numbers() const { return numbers_.get(); }
  [[nodiscard]] bool numbers_are_coming() const { return live_.busy(); }
  /// Why the corrected case has no numbers.
  [[nodiscard]] const QString& numbers_problem() const { return numbers_problem_; }
  /// Only while correcting.
  [[nodiscard]] const PreparedScan& prepared(std::size_t scan) const { return *prepared_.at(scan); }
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
  void open_single_scan(const std::filesystem::path& path, FirstLabels labels);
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

  void begin_correcting();
  /// Takes the case that was last refused to the workbench.
  void correct_refused();
  /// `edit` adds a step to the case's history, moves along it, or does nothing. What it throws is passed on.
  void correct(const Edit& edit);
  void correct_in_background(const QString& title, const std::function<void(Case&, const Progress&)>& edit);
  void relabel_scan(std::size_t scan);
  /// Goes back to the review. An edited case is analysed afresh, so that its numbers do not depend on the edits' order.
  void finish_correcting();

  void select(std::optional<Tooth> tooth);
  void set_preferences(const Preferences& preferences);

 Q_SIGNALS:
  void analysis_changed();
  /// After `analysis_changed`, and when the preferences change: every number must be shown anew.
  void presentation_changed();
  void correcting_changed();
  void corrected();
  /// While correcting: the numbers have gone stale, come back or failed.
  void numbers_changed();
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

  using PreparedScans = std::vector<std::shared_ptr<const PreparedScan>>;

  /// Can be called on any thread.
  [[nodiscard]] std::function<Segmenter()> segmenter_source() const;
  void analyse(std::function<Attempt()> load);
  /// Does its work on the calling thread, and gives what enters the workbench.
  JobRunner::Completion prepare_workbench(const Attempt& attempt, const Progress& progress);
  void take_correction(Case edited);
  void refresh_numbers();
  void adopt(const Case& analysed, std::shared_ptr<const CaseGeometry> geometry, const Origin& origin);

  std::filesystem::path model_folder_;
  Device device_;
  Preferences preferences_ = load_preferences();
  Case case_;
  std::shared_ptr<const CaseGeometry> geometry_;
  std::shared_ptr<const Comparison> numbers_;
  QString numbers_problem_;
  PreparedScans prepared_;
  Origin origin_;
  std::optional<Tooth> selected_;
  std::optional<Attempt> refused_;
  LiveComparison live_;
  JobRunner jobs_;
};

}  // namespace palatrace
