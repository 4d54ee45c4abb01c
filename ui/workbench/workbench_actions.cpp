#include "ui/workbench/workbench_actions.hpp"

#include <QMenu>

#include "core/case/case_edits.hpp"
#include "ui/panels/widgets.hpp"

namespace palatrace {

WorkbenchActions::WorkbenchActions(Workbench& bench, QMenu& menu, QObject* parent) : QObject(parent), bench_(bench) {
  const auto history = [this]() -> const History& { return bench_.model().patient_case().history; };
  add(menu, "undo", tr("Undo"), Qt::CTRL | Qt::Key_Z, tr("Take back the last edit"),
      [this, history] { bench_.go_to_step(history().done_count - 1); });
  add(menu, "redo", tr("Redo"), Qt::CTRL | Qt::SHIFT | Qt::Key_Z, tr("Make the edit again"), [this, history] {
    bench_.go_to_step(history().done_count + 1);
  })->setShortcuts({Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y});
  offer_when({"undo"}, [history] { return history().done_count > 0; });
  offer_when({"redo"}, [history] { return history().done_count < history().edits.size(); });
  add(menu, "put_down", tr("Put the tool down"), Qt::Key_Escape, {}, [this] { bench_.escape(); });
  add(menu, "next_scan", tr("Next scan"), Qt::Key_Space, {},
      [this] { bench_.set_scan((bench_.scan() + 1) % bench_.model().patient_case().timepoints.size()); });
  menu.addSeparator();
  add_queue(*menu.addMenu(tr("Review queue")));
  add_identity(*menu.addMenu(tr("Identity")));
  add_borders(*menu.addMenu(tr("Borders")));
  add_fit(*menu.addMenu(tr("Fit")));
  add_frames(*menu.addMenu(tr("Frames")));
  add(menu, "relabel", tr("Label with the model"), {}, tr("Runs the model on this scan. Your edits stay as they are"),
      [this] { bench_.model().relabel_scan(bench_.scan()); });
  offer_when({"next_scan", "carry", "paint_reference", "start_superimposition", "start_crown_fit", "pair"},
             [this] { return bench_.model().patient_case().timepoints.size() > 1; });

  const auto update = [this] {
    if (!bench_.model().correcting()) return;
    for (const auto& each : updates_) each();
  };
  connect(&bench, &Workbench::changed, this, update);
}

QAction* WorkbenchActions::add(QMenu& menu, const char* name, const QString& text, const QKeySequence& key,
                               const QString& tip, const std::function<void()>& perform) {
  auto* action = new QAction(icon(name), text, this);
  action->setObjectName(name);
  action->setShortcut(key);
  action->setIconVisibleInMenu(false);
  action->setToolTip(key.isEmpty() ? tip : QString("%1 (%2)").arg(tip, key.toString(QKeySequence::NativeText)));
  menu.addAction(action);
  connect(action, &QAction::triggered, this, [this, perform] {
    if (bench_.model().correcting()) perform();
  });
  return action;
}

void WorkbenchActions::show_checked(QAction* action, const Condition& is_checked) {
  action->setCheckable(true);
  updates_.emplace_back([action, is_checked] { action->setChecked(is_checked()); });
}

void WorkbenchActions::offer_when(std::initializer_list<const char*> names, const Condition& is_possible) {
  for (const char* name : names)
    updates_.emplace_back([action = (*this)[name], is_possible] { action->setEnabled(is_possible()); });
}

void WorkbenchActions::add_tool(QMenu& menu, Tool tool, const char* name, const QString& text, const QKeySequence& key,
                                const QString& tip) {
  show_checked(add(menu, name, text, key, tip, [this, tool] { bench_.set_tool(tool); }),
               [this, tool] { return bench_.tool() == tool; });
}

void WorkbenchActions::add_layer(QMenu& menu, Layer layer, Tool tool, const char* name, const QString& text,
                                 const QString& tip) {
  const auto toggle = [this, layer, tool] {
    Workbench::Options options = bench_.options();
    options.layer = options.layer == layer ? Layer::tooth : layer;
    bench_.set_options(options);
    bench_.set_tool(options.layer == layer ? tool : Tool::select);
  };
  show_checked(add(menu, name, text, {}, tip, toggle), [this, layer] { return bench_.options().layer == layer; });
}

void WorkbenchActions::add_switch(QMenu& menu, bool Workbench::Options::* option, const char* name, const QString& text,
                                  const QKeySequence& key, const QString& tip) {
  const auto toggle = [this, option] {
    Workbench::Options options = bench_.options();
    options.*option = !(options.*option);
    bench_.set_options(options);
  };
  show_checked(add(menu, name, text, key, tip, toggle), [this, option] { return bench_.options().*option; });
}

void WorkbenchActions::add_queue(QMenu& menu) {
  add(menu, "next_doubt", tr("Next doubtful tooth"), Qt::Key_N, tr("Go to the next doubtful tooth"),
      [this] { bench_.step_through_queue(1); });
  add(menu, "previous_doubt", tr("Previous doubtful tooth"), Qt::SHIFT | Qt::Key_N,
      tr("Go to the previous doubtful tooth"), [this] { bench_.step_through_queue(-1); });
  add(menu, "settle_doubt", tr("It is right"), Qt::Key_Return, tr("Confirm it, and go to the next"),
      [this] { bench_.settle_doubt(); });
  add(menu, "take_alternative", tr("Take the alternative"), Qt::Key_A,
      tr("Take the second-best number, or look for the absent crown"), [this] { bench_.take_alternative(); });
  offer_when({"next_doubt", "previous_doubt"}, [this] { return !bench_.queue().empty(); });
}

void WorkbenchActions::add_identity(QMenu& menu) {
  const auto add_edit = [&](EditKind kind, const char* name, const QString& text, const QKeySequence& key,
                            const QString& tip) {
    add(menu, name, text, key, tip, [this, kind] { bench_.edit_selected(kind); });
  };
  add_tool(menu, Tool::renumber, "renumber", tr("Renumber"), Qt::Key_R,
           tr("Give the selected tooth a number from the chart"));
  add_tool(menu, Tool::swap, "swap_teeth", tr("Swap"), Qt::Key_W, tr("Exchange the numbers of two teeth"));
  add(menu, "shift_mesial", tr("Shift mesially"), Qt::Key_Minus,
      tr("Lower the numbers of this tooth and those behind it by one"), [this] { bench_.shift(Along::mesial); });
  add(menu, "shift_distal", tr("Shift distally"), Qt::Key_Plus,
      tr("Raise the numbers of this tooth and those behind it by one"), [this] { bench_.shift(Along::distal); })
      ->setShortcuts({Qt::Key_Plus, Qt::Key_Equal});
  add_edit(EditKind::switch_dentition, "switch_dentition", tr("Primary / perm."), Qt::Key_P,
           tr("Switch between the primary and the permanent tooth"));
  add_tool(menu, Tool::merge, "merge", tr("Merge"), Qt::Key_M, tr("Make another crown part of the selected tooth"));
  add_tool(menu, Tool::split, "split", tr("Split"), Qt::Key_X, tr("Part two teeth with one stroke"));
  add_tool(menu, Tool::add_crown, "add_crown", tr("Add a crown"), Qt::Key_T, tr("Label a missed crown with one click"));
  add_edit(EditKind::delete_crown, "delete_crown", tr("Delete"), Qt::Key_Delete,
           tr("Turn the selected crown into gum"));
  add_edit(EditKind::mark_supernumerary, "supernumerary", tr("Supernumerary"), Qt::Key_U,
           tr("An extra tooth: it gets no number, and stays out of every fit"));
  add_edit(EditKind::mark_missing, "missing", tr("Missing"), Qt::Key_I, tr("The selected tooth is not in this scan"));
  add(menu, "carry", tr("Carry to others"), Qt::Key_C,
      tr("Give the same tooth on the other scans this number, border, mask and axes"), [this] { bench_.carry(); });
}

void WorkbenchActions::add_borders(QMenu& menu) {
  add_tool(menu, Tool::select, "select", tr("Select"), Qt::Key_V, tr("Select a tooth, or turn the scan"));
  add_tool(menu, Tool::brush, "brush", tr("Brush"), Qt::Key_B, tr("Paint along the surface"));
  add_tool(menu, Tool::eraser, "eraser", tr("Eraser"), Qt::Key_E, tr("Erase along the surface"));
  add_tool(menu, Tool::lasso, "lasso", tr("Lasso"), Qt::Key_L, tr("Paint what is seen inside an outline"));
  add_tool(menu, Tool::fill, "fill", tr("Fill"), Qt::Key_F, tr("Paint an enclosed area"));
  add_tool(menu, Tool::smooth, "smooth", tr("Smooth"), Qt::Key_O, tr("Round off a ragged border"));
  add_tool(menu, Tool::snap, "snap", tr("Snap to crease"), Qt::Key_S,
           tr("Move a border to the crease along a rough stroke"));
  menu.addSeparator();
  const auto resize = [this](double factor) {
    Workbench::Options options = bench_.options();
    options.radius_mm = std::clamp(factor * options.radius_mm, least_brush_radius_mm, largest_brush_radius_mm);
    bench_.set_options(options);
  };
  add(menu, "smaller_brush", tr("Smaller brush"), Qt::Key_BracketLeft, {}, [resize] { resize(0.8); });
  add(menu, "larger_brush", tr("Larger brush"), Qt::Key_BracketRight, {}, [resize] { resize(1.25); });
  add_switch(menu, &Workbench::Options::locks_neighbours, "lock", tr("Lock"), Qt::Key_K,
             tr("Lock the neighbours: never paint over another crown"));
  add_switch(menu, &Workbench::Options::shows_curvature, "curvature", tr("Creases"), Qt::Key_G,
             tr("Show the curvature, with creases dark"));
}

void WorkbenchActions::add_fit(QMenu& menu) {
  add_layer(menu, Layer::mask, Tool::brush, "paint_mask", tr("Mask"),
            tr("Paint brackets, attachments and restorations out of the fit"));
  add_layer(menu, Layer::reference, Tool::brush, "paint_reference", tr("Paint reference"),
            tr("Paint the part of the palate to superimpose on"));
  add_tool(menu, Tool::start_superimposition, "start_superimposition", tr("Palate points"), {},
           tr("Start the superimposition from three pairs of points"));
  add_tool(menu, Tool::start_crown_fit, "start_crown_fit", tr("Tooth points"), {},
           tr("Start a tooth's fit from three pairs of points"));
  add_tool(menu, Tool::pair, "pair", tr("Pair teeth"), {}, tr("Say which crowns of the two scans are one tooth"));
  add(menu, "clear_matches", tr("Clear pairs"), {}, tr("Remove all point pairs and hand pairs"),
      [this] { bench_.model().correct(clear_hand_matches); });
  offer_when({"clear_matches"}, [this] { return !bench_.model().patient_case().hand_matches.empty(); });
}

void WorkbenchActions::add_frames(QMenu& menu) {
  add_tool(menu, Tool::axes, "axes", tr("Tooth axes"), Qt::Key_D, tr("Drag the selected tooth's axes and landmarks"));
  add_tool(menu, Tool::jaw_frame, "jaw_frame", tr("Jaw frame"), Qt::Key_J,
           tr("Set the jaw's frame from six landmarks"));
  add_layer(menu, Layer::trim, Tool::lasso, "paint_trim", tr("Trim"),
            tr("Hide cheek or tongue and leave it out of every measure. Erasing brings it back"));
  add(menu, "reset_frames", tr("Reset frames"), {}, tr("Return this scan to its automatic frames and landmarks"),
      [this] { bench_.reset_frames(); });
  offer_when({"reset_frames"}, [this] { return bench_.shown(bench_.scan()).corrections.notes.frames != UserFrames(); });
}

}  // namespace palatrace
