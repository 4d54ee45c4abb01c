#include "ui/presentation/movement_table.hpp"

namespace palatrace {
namespace {

std::vector<TableColumn> columns_of(Frame frame) {
  if (frame == Frame::tooth) {
    std::vector<TableColumn> columns;
    for (const ComponentColumn& column : component_columns()) {
      columns.push_back({{from_core(column.title), from_core(column.definition)},
                         column.is_angle,
                         QChar(column.positive_letter),
                         QChar(column.negative_letter)});
    }
    return columns;
  }
  if (frame == Frame::jaw) {
    return {{{Words::tr("Front-back"), Words::tr("A: the crown moved forward (anterior). P: backward (posterior).")},
             false,
             "A",
             "P"},
            {{Words::tr("Across"), Words::tr("Out: the crown moved away from the midline. In: toward it.")},
             false,
             Words::tr("Out"),
             Words::tr("In")},
            {{Words::tr("Vertical"), Words::tr("E: the crown moved out of the gum. I: into it.")}, false, "E", "I"},
            {{Words::tr("Distance"), Words::tr("The straight distance between the two positions.")}, false},
            {{Words::tr("Angle"), Words::tr("The whole turn, about whichever axis it took.")}, true}};
  }
  const QString shift = Words::tr("The movement of the frame's origin at the incisive papilla, not of the crown.");
  return {{{"Tx", shift}, false},
          {{"Ty", shift}, false},
          {{"Tz", shift}, false},
          {{"γ (x)", Words::tr("About the forward axis.")}, true},
          {{"β (y)", Words::tr("About the axis to the patient's right.")}, true},
          {{"α (z)", Words::tr("About the occlusal axis.")}, true}};
}

QString key_of(Frame frame, const ReportOptions& options) {
  if (frame == Frame::origin) {
    return Words::tr(
        "The published method's origin-based values. T is the movement of the frame's origin, not of the "
        "crown: a tooth that only turns can show a large T.");
  }
  const QString letters =
      frame == Frame::tooth
          ? Words::tr("M mesial, D distal, B buccal, L lingual, E extrusion, I intrusion.")
          : Words::tr("A anterior, P posterior, Out and In from the midline, E extrusion, I intrusion.");
  return letters + ' ' +
         Words::tr("Bold: at least %1 mm or %2°. Grey: within the uncertainty. ?: doubtful.")
             .arg(options.threshold_mm)
             .arg(options.threshold_deg);
}

std::vector<double> values_of(const Arch& arch, Tooth tooth, const Pose& motion, ReferencePoint point, Frame frame) {
  if (frame == Frame::tooth) {
    const ClinicalComponents components = clinical_components(arch.crowns.at(tooth), motion, point);
    std::vector<double> values;
    for (const ComponentColumn& column : component_columns()) values.push_back(components.*column.value);
    return values;
  }
  if (frame == Frame::jaw) {
    const JawComponents c = jaw_components(arch, tooth, motion, point);
    return {c.forward_mm, c.outward_mm, c.occlusal_mm, c.distance_mm, c.angle_deg};
  }
  const OriginBasedValues v = origin_based_values(arch, motion);
  return {v.translation_mm.x(), v.translation_mm.y(), v.translation_mm.z(), v.gamma_x_deg, v.beta_y_deg, v.alpha_z_deg};
}

/// The bound is given at the crown's centre. Away from it, the error of the rotation adds to it.
double translation_uncertainty_mm(const Crown& crown, const ToothMotion& motion, ReferencePoint point) {
  const double lever_mm = point == ReferencePoint::tip ? (crown.tip_mm - crown.centre_mm).norm() : 0;
  return motion.uncertainty_mm + radians(motion.uncertainty_deg) * lever_mm;
}

TableCell cell_of(const TableColumn& column, double value, double uncertainty, double threshold) {
  const double size = rounded_to_tenths(std::abs(value));
  QString text = QString::number(size, 'f', 1) + (column.is_angle ? "°" : "");
  if (size > 0 && !column.positive.isEmpty()) text += ' ' + (value > 0 ? column.positive : column.negative);
  if (size > 0 && column.positive.isEmpty() && value < 0) text.prepend("−");
  if (std::abs(value) <= uncertainty) return {value, uncertainty, text, Emphasis::within_uncertainty};
  return {value, uncertainty, text, size >= threshold ? Emphasis::relevant : Emphasis::plain};
}

QString status_text(ToothStatus status) {
  const QString words = from_core(term(status).words);
  if (status == ToothStatus::only_pre) return Words::tr("%1: extracted, shed or not scanned").arg(words);
  if (status == ToothStatus::only_post) return Words::tr("%1: erupted or newly scanned").arg(words);
  return status == ToothStatus::not_matched ? Words::tr("%1: no movement could be measured").arg(words) : words;
}

}  // namespace

MovementTable movement_table(const Comparison& comparison, const ReportOptions& options, Frame frame) {
  MovementTable table{columns_of(frame), {}, key_of(frame, options)};
  const Arch& arch = comparison.pre_arch;
  for (const auto& [tooth, result] : comparison.teeth) {
    TableRow& row = table.rows.emplace_back(TableRow{tooth,
                                                     result.status,
                                                     number_text(tooth, options.numbering),
                                                     {},
                                                     status_text(result.status),
                                                     from_core(result.reason)});
    if (result.status == ToothStatus::doubtful) row.number += " ?";
    if (!result.motion) continue;
    const double uncertainty_mm =
        translation_uncertainty_mm(arch.crowns.at(tooth), *result.motion, options.reference_point);
    for (const double value :
         values_of(arch, tooth, result.motion->after_from_before, options.reference_point, frame)) {
      const TableColumn& column = table.columns[row.cells.size()];
      row.cells.push_back(column.is_angle
                              ? cell_of(column, value, result.motion->uncertainty_deg, options.threshold_deg)
                              : cell_of(column, value, uncertainty_mm, options.threshold_mm));
      // Neither the thresholds nor the bounds describe the origin's movement.
      if (frame == Frame::origin) row.cells.back().emphasis = Emphasis::plain;
    }
  }
  return table;
}

double chart_range(double largest, bool is_angle) {
  const double step = is_angle ? 5 : 1;
  return step * std::max(1.0, std::ceil(1.05 * largest / step));
}

QColor cell_colour(const TableRow& row, const TableCell& cell, const Theme& theme) {
  if (cell.emphasis == Emphasis::within_uncertainty) return theme.faint;
  return row.status == ToothStatus::doubtful ? theme.caution : theme.text;
}

}  // namespace palatrace
