#pragma once

#include "core/case/review_queue.hpp"
#include "core/editing/identity.hpp"
#include "core/editing/painting.hpp"
#include "ui/model/case_model.hpp"

namespace palatrace {

enum class Tool {
  select,
  brush,
  eraser,
  lasso,
  fill,
  smooth,
  snap,
  split,
  add_crown,
  renumber,
  swap,
  merge,
  axes,
  jaw_frame,
  start_superimposition,
  start_crown_fit,
  pair,
};

/// What the painting tools work on.
enum class Layer { tooth, rugae, mask, reference, trim };

/// The state of the technician's tools, with no widgets. It turns clicks and strokes into edits of the model's case.
class Workbench : public QObject {
  Q_OBJECT

 public:
  struct Options {
    Layer layer = Layer::tooth;
    double radius_mm = 1;
    bool locks_neighbours = true;
    bool shows_curvature = false;
  };

  explicit Workbench(CaseModel& model);

  [[nodiscard]] CaseModel& model() const { return model_; }
  [[nodiscard]] std::size_t scan() const { return scan_; }
  [[nodiscard]] Tool tool() const { return tool_; }
  [[nodiscard]] const Options& options() const { return options_; }
  /// Whether the tool takes clicks on both compared scans.
  [[nodiscard]] bool uses_both_scans() const { return tool_ >= Tool::start_superimposition; }
  [[nodiscard]] bool takes_strokes() const;
  /// A scan as it is to be drawn, with the stroke that is under way.
  [[nodiscard]] const Draft& shown(std::size_t scan) const { return drafts_.at(scan); }
  [[nodiscard]] Pose jaw_from_scan(std::size_t scan) const;
  /// The points that the tool has been given so far.
  [[nodiscard]] std::vector<SurfacePoint> points_on(std::size_t scan) const;
  /// The selected tooth, if the current scan holds it.
  [[nodiscard]] std::optional<Tooth> selected_crown() const;
  /// What the tool waits for.
  [[nodiscard]] QString prompt() const;
  [[nodiscard]] std::vector<Doubt> queue() const;
  [[nodiscard]] std::optional<Doubt> current_doubt() const;

  void set_scan(std::size_t scan);
  void set_tool(Tool tool);
  void set_options(const Options& options);
  /// Gives up the stroke, else the tool, else the selection.
  void escape();

  void click(std::size_t scan, const std::optional<SurfacePoint>& point, bool removes);
  void click_number(Tooth number);
  void extend_stroke(Index face, bool removes);
  void end_stroke(const Vec3& view_direction);
  void paint_region(std::span<const Index> faces, bool removes);
  void place_crown_frame(const CrownFrame& frame);

  void renumber(Tooth tooth, Tooth number);
  /// One of the edits that need nothing but the selected tooth.
  void edit_selected(EditKind kind);
  void shift(Along direction);
  void carry();
  void reset_frames();
  void go_to_step(std::size_t done_count);

  void step_through_queue(int step);
  /// The tooth is right as it is, or really is missing.
  void settle_doubt();
  /// Takes the second-best number, or looks for the absent crown.
  void take_alternative();

 Q_SIGNALS:
  void changed();
  /// Only the stroke under way has grown.
  void stroke_changed();
  /// Whatever the mouse had begun no longer applies.
  void gesture_dropped();
  /// Why nothing was done.
  void refused(const QString& reason);
  /// `place_mm` is in the jaw's frame.
  void framing_requested(const palatrace::Vec3& place_mm);

 private:
  void reload();
  void attempt(const CaseModel::Edit& edit);
  /// `change` gives the teeth that the history names. The last of them is selected.
  void edit_scan(EditKind kind, const std::function<std::vector<Tooth>(Draft&)>& change);
  void edit_layer(bool removes, const std::function<void(Draft&, const Paint&)>& change);
  [[nodiscard]] Tooth required_tooth() const;
  [[nodiscard]] Paint paint(bool removes) const;
  [[nodiscard]] const EditSurface& surface() const { return model_.prepared(scan_).surface(); }
  void frame_tooth(Tooth tooth);
  void choose_partner(Tooth other);
  void add_point(std::size_t scan, const SurfacePoint& point);

  CaseModel& model_;
  std::size_t scan_ = 0;
  Tool tool_ = Tool::select;
  Options options_;
  std::vector<Draft> drafts_;
  std::vector<Index> stroke_;
  bool stroke_removes_ = false;
  std::map<std::size_t, std::vector<SurfacePoint>> points_;
};

}  // namespace palatrace
