#include "ui/workbench/workbench.hpp"

#include <algorithm>

#include "core/case/case_edits.hpp"
#include "core/case/editing.hpp"
#include "core/editing/new_crowns.hpp"

namespace palatrace {

Workbench::Workbench(CaseModel& model) : model_(model) {
  connect(&model, &CaseModel::correcting_changed, this, [this] {
    scan_ = model_.patient_case().pre_index;
    tool_ = Tool::select;
    options_.layer = Layer::tooth;
    reload();
  });
  connect(&model, &CaseModel::selection_changed, this, [this] {
    if (tool_ == Tool::axes && selected_crown()) frame_tooth(required_tooth());
  });
  connect(&model, &CaseModel::corrected, this, &Workbench::reload);
  for (const auto signal :
       {&CaseModel::selection_changed, &CaseModel::numbers_changed, &CaseModel::presentation_changed})
    connect(&model, signal, this, &Workbench::changed);
}

void Workbench::reload() {
  stroke_.clear();
  points_.clear();
  drafts_.clear();
  if (model_.correcting())
    std::ranges::transform(model_.patient_case().timepoints, std::back_inserter(drafts_), draft_of);
  Q_EMIT gesture_dropped();
  Q_EMIT changed();
}

bool Workbench::takes_strokes() const {
  return std::ranges::contains(std::array{Tool::brush, Tool::eraser, Tool::smooth, Tool::snap, Tool::split}, tool_);
}

Pose Workbench::jaw_from_scan(std::size_t scan) const {
  return working_frame(model_.prepared(scan).surface(), shown(scan).labels(), shown(scan).corrections.notes.frames);
}

std::vector<SurfacePoint> Workbench::points_on(std::size_t scan) const {
  return points_.contains(scan) ? points_.at(scan) : std::vector<SurfacePoint>();
}

std::optional<Tooth> Workbench::selected_crown() const {
  const std::optional<Tooth> tooth = model_.selected();
  return tooth && std::ranges::contains(shown(scan_).labels(), label_of(*tooth)) ? tooth : std::nullopt;
}

void Workbench::set_scan(std::size_t scan) {
  scan_ = scan;
  if (uses_both_scans()) tool_ = Tool::select;
  if (options_.layer == Layer::reference && scan != model_.patient_case().pre_index) options_.layer = Layer::tooth;
  reload();
}

void Workbench::set_tool(Tool tool) {
  tool_ = tool;
  if (uses_both_scans()) scan_ = model_.patient_case().pre_index;
  reload();
  if (tool == Tool::axes && selected_crown()) frame_tooth(required_tooth());
}

void Workbench::set_options(const Options& options) {
  const bool changes_layer = options.layer != options_.layer;
  options_ = options;
  if (options.layer == Layer::reference) scan_ = model_.patient_case().pre_index;
  if (changes_layer) {
    reload();
  } else {
    Q_EMIT changed();
  }
}

void Workbench::escape() {
  if (!stroke_.empty() || !points_.empty()) {
    reload();
  } else if (tool_ != Tool::select) {
    set_tool(Tool::select);
  } else {
    model_.select(std::nullopt);
  }
}

void Workbench::attempt(const CaseModel::Edit& edit) {
  try {
    model_.correct(edit);
  } catch (const Error& error) {
    reload();
    Q_EMIT refused(from_core(error.what()));
  }
}

void Workbench::edit_scan(EditKind kind, const std::function<std::vector<Tooth>(Draft&)>& change) {
  std::vector<Tooth> teeth;
  attempt([&](Case& edited) {
    Draft draft = shown(scan_);
    teeth = change(draft);
    commit_draft(edited, std::move(draft), {kind, scan_, teeth});
  });
  if (!teeth.empty())
    model_.select(kind == EditKind::merge || kind == EditKind::shift_quadrant ? teeth.front() : teeth.back());
}

Tooth Workbench::required_tooth() const {
  if (!model_.selected()) throw Error(tr("Select a tooth first, on the scan or in the chart.").toStdString());
  return *model_.selected();
}

Paint Workbench::paint(bool removes) const {
  const auto with = [&](std::variant<Label, Mark> layer) { return Paint{layer, removes, options_.locks_neighbours}; };
  switch (options_.layer) {
    case Layer::tooth:
      return with(label_of(required_tooth()));
    case Layer::rugae:
      return with(Label::rugae);
    case Layer::mask:
      return with(Mark::masked);
    case Layer::reference:
      return with(Mark::reference);
    case Layer::trim:
      return with(Mark::trimmed);
  }
  std::unreachable();
}

void Workbench::edit_layer(bool removes, const std::function<void(Draft&, const Paint&)>& change) {
  constexpr std::array kinds{EditKind::border, EditKind::rugae, EditKind::mask, EditKind::reference_region,
                             EditKind::trim};
  edit_scan(kinds.at(std::to_underlying(options_.layer)), [&](Draft& draft) {
    change(draft, paint(removes));
    const Timepoint& stored = model_.patient_case().timepoints[scan_];
    if (draft.labels() == stored.segmentation->labels && draft.corrections == *stored.corrections) {
      throw Error((options_.layer == Layer::tooth && options_.locks_neighbours && !removes
                       ? tr("Nothing changed. To paint over another crown, unlock the neighbours (K).")
                       : tr("Nothing changed."))
                      .toStdString());
    }
    return options_.layer == Layer::tooth ? std::vector{required_tooth()} : std::vector<Tooth>();
  });
}

void Workbench::extend_stroke(Index face, bool removes) {
  if (stroke_.empty()) stroke_removes_ = removes || tool_ == Tool::eraser;
  stroke_.push_back(face);
  if (options_.layer == Layer::tooth && !model_.selected()) model_.select(tooth_of(shown(scan_).labels()[face]));
  if ((tool_ != Tool::brush && tool_ != Tool::eraser) || (options_.layer == Layer::tooth && !model_.selected())) return;
  paint_faces(drafts_[scan_], faces_under_brush(surface(), face, options_.radius_mm), paint(stroke_removes_));
  Q_EMIT stroke_changed();
}

void Workbench::end_stroke(const Vec3& view_direction) {
  const std::vector<Index> stroke = std::exchange(stroke_, {});
  if (stroke.empty()) return;
  if (tool_ == Tool::split) {
    edit_scan(EditKind::split, [&](Draft& draft) {
      const auto [kept, added] = split_crown(draft, surface(), jaw_from_scan(scan_), stroke, view_direction);
      return std::vector{kept, added};
    });
    return;
  }
  if ((tool_ == Tool::snap || tool_ == Tool::smooth) && options_.layer == Layer::tooth) {
    // The selected tooth would otherwise be sought in a crease that is nowhere near it.
    constexpr double near_mm = 3;
    std::vector<Index> near;
    for (const ReachedFace& reached : faces_within(surface(), stroke, near_mm)) near.push_back(reached.face);
    const Labels& labels = shown(scan_).labels();
    if (!model_.selected() ||
        std::ranges::none_of(near, [&](Index face) { return tooth_of(labels[face]) == model_.selected(); }))
      model_.select(commonest_tooth(labels, near));
  }
  edit_layer(stroke_removes_, [&](Draft& draft, const Paint& chosen) {
    if (tool_ == Tool::smooth) smooth_border(draft, surface(), stroke, options_.radius_mm, chosen);
    if (tool_ == Tool::snap) snap_to_crease(draft, surface(), stroke, chosen);
  });
}

void Workbench::paint_region(std::span<const Index> faces, bool removes) {
  edit_layer(removes, [&](Draft& draft, const Paint& chosen) { paint_faces(draft, faces, chosen); });
}

void Workbench::click(std::size_t scan, const std::optional<SurfacePoint>& point, bool removes) {
  const std::optional<Tooth> tooth = point ? tooth_of(shown(scan).labels()[point->face]) : std::nullopt;
  if (tool_ == Tool::select || (tool_ == Tool::axes && tooth)) model_.select(tooth);
  if (!point) return;
  if (tool_ == Tool::fill) {
    edit_layer(removes, [&](Draft& draft, const Paint& chosen) { fill(draft, surface(), point->face, chosen); });
  } else if (tool_ == Tool::add_crown) {
    edit_scan(EditKind::add_crown, [&](Draft& draft) {
      return std::vector{add_crown(draft, surface(), jaw_from_scan(scan_), point->face,
                                   selected_crown() ? std::nullopt : model_.selected())};
    });
  } else if (tool_ == Tool::jaw_frame || uses_both_scans()) {
    add_point(scan, *point);
  } else if (tooth && tool_ == Tool::renumber) {
    model_.select(tooth);
  } else if (tooth && (tool_ == Tool::swap || tool_ == Tool::merge)) {
    click_number(*tooth);
  }
}

void Workbench::click_number(Tooth number) {
  const bool awaits_partner = tool_ == Tool::renumber || tool_ == Tool::swap || tool_ == Tool::merge;
  if (awaits_partner && selected_crown() && number != model_.selected()) {
    choose_partner(number);
  } else {
    model_.select(number);
  }
}

void Workbench::choose_partner(Tooth other) {
  const Tooth tooth = required_tooth();
  if (std::exchange(tool_, Tool::select) != Tool::merge) {
    renumber(tooth, other);
    return;
  }
  edit_scan(EditKind::merge, [&](Draft& draft) {
    merge_crowns(draft, tooth, other);
    return std::vector{tooth, other};
  });
}

void Workbench::add_point(std::size_t scan, const SurfacePoint& point) {
  const std::size_t wanted = tool_ == Tool::jaw_frame ? 6 : tool_ == Tool::pair ? 1 : 3;
  std::vector<SurfacePoint>& points = points_[scan];
  if (points.size() == wanted) points.pop_back();
  points.push_back(point);
  const std::array scans{model_.patient_case().pre_index, model_.patient_case().post_index};
  if (tool_ == Tool::jaw_frame && points.size() == wanted) {
    const JawLandmarks landmarks{{points[0].point_mm, points[1].point_mm, points[2].point_mm},
                                 {points[3].point_mm, points[4].point_mm, points[5].point_mm}};
    edit_scan(EditKind::jaw_frame, [&](Draft& draft) {
      frame_from_landmarks(landmarks);
      draft.corrections.notes.frames.jaw = landmarks;
      tool_ = Tool::select;
      return std::vector<Tooth>();
    });
  } else if (uses_both_scans() &&
             std::ranges::all_of(scans, [&](std::size_t each) { return points_on(each).size() == wanted; })) {
    HandMatch match{tool_ != Tool::start_superimposition, scans, {}};
    match.faces.reserve(wanted);
    for (std::size_t index = 0; index < wanted; ++index)
      match.faces.push_back({points_[scans[0]][index].face, points_[scans[1]][index].face});
    attempt([&](Case& edited) {
      match_by_hand(edited, match);
      tool_ = Tool::select;
    });
  } else {
    Q_EMIT changed();
  }
}

void Workbench::place_crown_frame(const CrownFrame& frame) {
  edit_scan(EditKind::crown_frame, [&](Draft& draft) {
    draft.corrections.notes.frames.crowns[required_tooth()] = frame;
    return std::vector{required_tooth()};
  });
}

void Workbench::renumber(Tooth tooth, Tooth number) {
  edit_scan(teeth_in(shown(scan_).labels()).contains(number) ? EditKind::swap : EditKind::renumber, [&](Draft& draft) {
    give_number(draft, tooth, number);
    return std::vector{tooth, number};
  });
}

void Workbench::edit_selected(EditKind kind) {
  edit_scan(kind, [&](Draft& draft) {
    const Tooth tooth = required_tooth();
    if (kind == EditKind::switch_dentition) return std::vector{tooth, switch_dentition(draft, tooth)};
    const std::map<EditKind, void (*)(Draft&, Tooth)> edits{{EditKind::confirm, confirm_tooth},
                                                            {EditKind::delete_crown, delete_crown},
                                                            {EditKind::mark_supernumerary, mark_supernumerary},
                                                            {EditKind::mark_missing, mark_missing}};
    edits.at(kind)(draft, tooth);
    return std::vector{tooth};
  });
}

void Workbench::shift(Along direction) {
  edit_scan(EditKind::shift_quadrant, [&](Draft& draft) {
    const Tooth first = required_tooth();
    std::vector<Tooth> teeth;
    for (const auto& [from, to] : shift_quadrant(draft, first, direction)) teeth.push_back(to);
    if (first.side() == Side::right) std::ranges::reverse(teeth);
    return teeth;
  });
}

void Workbench::carry() {
  attempt([this](Case& /*edited*/) {
    model_.correct_in_background(tr("Carrying the correction"),
                                 [scan = scan_, tooth = required_tooth()](Case& edited, const Progress& progress) {
                                   carry_to_other_scans(edited, scan, tooth, progress);
                                 });
  });
}

void Workbench::reset_frames() {
  edit_scan(EditKind::reset_frames, [](Draft& draft) {
    draft.corrections.notes.frames = {};
    return std::vector<Tooth>();
  });
}

void Workbench::go_to_step(std::size_t done_count) {
  attempt([&](Case& edited) {
    History& history = edited.history;
    if (done_count > history.edits.size()) return;
    while (history.done_count != done_count) {
      const bool goes_back = history.done_count > done_count;
      scan_ = history.edits[history.done_count - (goes_back ? 1 : 0)]->title.scan;  // The user must see what changes.
      (goes_back ? undo : redo)(edited);
    }
    if (scan_ == edited.pre_index) return;
    if (uses_both_scans()) tool_ = Tool::select;
    if (options_.layer == Layer::reference) options_.layer = Layer::tooth;
  });
}

}  // namespace palatrace
