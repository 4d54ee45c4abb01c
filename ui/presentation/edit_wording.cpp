#include "ui/presentation/edit_wording.hpp"

#include <algorithm>

namespace palatrace {
namespace {

/// %1 is the first tooth and %2 the second, or %1 is the list of all.
QString form_of(EditKind kind) {
  using enum EditKind;
  switch (kind) {
    case confirm:
      return Words::tr("confirmed %1");
    case renumber:
      return Words::tr("renumbered %1 as %2");
    case swap:
      return Words::tr("swapped %1 and %2");
    case shift_quadrant:
      return Words::tr("shifted numbers by one, giving %1");
    case switch_dentition:
      return Words::tr("changed %1 to %2");
    case merge:
      return Words::tr("merged %2 into %1");
    case split:
      return Words::tr("split a crown into %1 and %2");
    case add_crown:
      return Words::tr("added the crown of %1");
    case delete_crown:
      return Words::tr("deleted the crown of %1");
    case mark_supernumerary:
      return Words::tr("marked the crown numbered %1 as supernumerary");
    case mark_missing:
      return Words::tr("marked %1 as missing");
    case border:
      return Words::tr("edited the border of %1");
    case rugae:
      return Words::tr("edited the rugae");
    case mask:
      return Words::tr("edited the mask");
    case reference_region:
      return Words::tr("painted the reference region");
    case trim:
      return Words::tr("edited the trim");
    case start_superimposition:
      return Words::tr("started the superimposition from three points");
    case start_crown_fit:
      return Words::tr("started the fit of %1 on the other scan's %2 from three points");
    case pair_crowns:
      return Words::tr("paired %1 with the other scan's %2");
    case clear_hand_matches:
      return Words::tr("removed all point pairs and hand pairs");
    case crown_frame:
      return Words::tr("moved the axes or a landmark of %1");
    case jaw_frame:
      return Words::tr("set the jaw's frame from six landmarks");
    case reset_frames:
      return Words::tr("returned to the automatic frames");
    case carry:
      return Words::tr("carried %1 to the other scans");
    case relabel:
      return Words::tr("ran the model again");
  }
  std::unreachable();
}

}  // namespace

QString scan_name(const Case& patient_case, std::size_t scan) {
  if (patient_case.timepoints.size() == 1) return Words::tr("Scan");
  if (scan == patient_case.pre_index) return Words::tr("Pre");
  return scan == patient_case.post_index ? Words::tr("Post") : Words::tr("Scan %1").arg(scan + 1);
}

QString edit_text(const Case& patient_case, const EditTitle& title, Numbering numbering) {
  QStringList numbers;
  for (const Tooth tooth : title.teeth) numbers << number_text(tooth, numbering);
  QString text = form_of(title.kind);
  if (text.contains("%2")) {
    text = text.arg(numbers.value(0), numbers.value(1));
  } else if (text.contains("%1")) {
    text = text.arg(numbers.join(", "));
  }
  return Words::tr("%1: %2").arg(scan_name(patient_case, title.scan), text);
}

QStringList history_sentences(const Case& patient_case, Numbering numbering) {
  QStringList sentences;
  if (patient_case.history.withheld)
    sentences << Words::tr("The case was corrected by hand. This copy does not list those edits.");
  const auto done = patient_case.history.done();
  for (auto first = done.begin(); first != done.end();) {
    const auto last = std::find_if(first, done.end(), [&](const auto& edit) { return edit->title != (*first)->title; });
    const QString text = edit_text(patient_case, (*first)->title, numbering);
    sentences << (last - first == 1 ? text + '.'
                                    : Words::tr("%1 (%2 times).").arg(text, QString::number(last - first)));
    first = last;
  }
  return sentences;
}

}  // namespace palatrace
