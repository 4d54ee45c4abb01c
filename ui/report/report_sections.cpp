#include <QCryptographicHash>
#include <QPainter>

#include "core/base/installation.hpp"
#include "ui/presentation/annotations.hpp"
#include "ui/presentation/edit_wording.hpp"
#include "ui/presentation/findings.hpp"
#include "ui/report/figures.hpp"
#include "ui/report/report.hpp"

namespace palatrace {
namespace {

const TextStyle small{10, QFont::Normal, light_theme.muted};
const TextStyle column_heading{11, QFont::Medium, light_theme.muted};
constexpr double half_width = Document::width / 2;

/// Sentences set in a column beside a picture.
class SentenceColumn {
 public:
  SentenceColumn(const QStringList& sentences, double width) : width_(width) {
    for (const QString& sentence : sentences) {
      for (const QString& line : wrapped(with_units_bound(sentence), {}, width)) {
        lines_.emplace_back(height_, line);
        height_ += line_height(TextStyle().size);
      }
      height_ += 6;
    }
  }

  [[nodiscard]] double height() const { return height_; }

  void draw(QPainter& painter, const QPointF& top_right) const {
    for (const auto& [top, line] : lines_) {
      draw_text(painter, {top_right + QPointF(-width_, top), QSizeF(width_, line_height(TextStyle().size))}, line, {});
    }
  }

 private:
  double width_;
  double height_ = 0;
  std::vector<std::pair<double, QString>> lines_;
};

QString or_dash(const QString& text) { return text.isEmpty() ? "–" : text; }

QStringList changes_to(const Case& patient_case, const QStringList& edits, Numbering numbering) {
  QStringList sentences;
  if (patient_case.settings.reference != Reference::palate) {
    sentences
        << Words::tr("The user chose the reference: %1.").arg(from_core(term(patient_case.settings.reference).words));
  }
  if (patient_case.settings.accept_doubtful)
    sentences << Words::tr("The user chose to go on even if the scans were refused.");
  if (patient_case.model_version.empty()) sentences << Words::tr("The labels did not come from the model.");
  sentences << edits;
  if (sentences.isEmpty()) sentences << Words::tr("No manual edits.");
  const auto add = [&](const Renumbering& renumbering, const QString& form) {
    for (const auto& [from, to] : renumbering)
      sentences << form.arg(number_text(from, numbering), number_text(to, numbering));
  };
  add(patient_case.comparison->pre_renumbering,
      Words::tr("Matching the crowns renumbered %1 as %2 in the pre-treatment scan."));
  add(patient_case.comparison->post_renumbering,
      Words::tr("Matching the crowns renumbered %1 as %2 in the post-treatment scan."));
  return sentences;
}

}  // namespace

void Report::draw_picture(QPainter& painter, const QPointF& corner, const Picture& picture,
                          std::optional<Stage> only) const {
  painter.save();
  painter.translate(corner);
  painter.drawImage(picture.projection.area, picture.image);
  // Labels are sized for a screen, so they are drawn on a finer grid.
  constexpr double shrink = 0.72;
  painter.scale(shrink, shrink);
  Projection projection = picture.projection;
  projection.area.setSize(projection.area.size() / shrink);
  projection.pixels_per_mm /= shrink;
  const Annotator annotator{painter, projection, *case_.comparison, *geometry_, options_, light_theme};
  annotator.side_marks();
  annotator.tooth_numbers(only, {});
  if (picture.scene.mode == ViewMode::overlay) annotator.movement_arrows();
  if (picture.scene.mode == ViewMode::side_by_side) {
    for (const MeasureRow& row : measures_) annotator.measure_lines(*only, row.measure);
  }
  painter.restore();
}

void Report::add_title() {
  QImage logo = options_.clinic_logo_path.empty() ? QImage() : QImage(to_qt(options_.clinic_logo_path));
  if (logo.width() > 600 || logo.height() > 160)
    logo = logo.scaled(600, 160, Qt::KeepAspectRatio, Qt::SmoothTransformation);
  document_.add(46, [this, logo](QPainter& painter, const QRectF& box) {
    QRectF line = box.adjusted(0, 0, 0, -6);
    draw_text(painter, line, Words::tr("Tooth movement report"), {24, QFont::Medium, light_theme.accent});
    if (!logo.isNull()) {
      const QSizeF size = QSizeF(logo.size()).scaled(150, line.height(), Qt::KeepAspectRatio);
      painter.drawImage(QRectF({line.right() - size.width(), line.center().y() - size.height() / 2}, size), logo);
      line.setRight(line.right() - size.width() - 10);
    }
    draw_text(painter, line.adjusted(300, 0, 0, 0), to_qt(options_.clinic_name), {14, QFont::Medium}, Qt::AlignRight);
  });
}

void Report::add_patient() {
  const auto date = [&](const Timepoint& timepoint) {
    return options_.deidentified ? QString() : to_qt(date_text(timepoint.date));
  };
  const TextStyle value_style{13, QFont::Medium};
  struct Field {
    QString caption, value;
    double width;
  };
  std::vector<std::pair<Field, QStringList>> fields;
  qsizetype line_count = 1;
  for (const Field& field :
       {Field{Words::tr("Patient"), options_.deidentified ? Words::tr("De-identified") : to_qt(case_.patient_name),
              250},
        Field{Words::tr("ID"), to_qt(case_.patient_id), 140}, Field{Words::tr("Pre-treatment"), date(case_.pre()), 110},
        Field{Words::tr("Post-treatment"), date(case_.post()), 110},
        Field{Words::tr("Interval"), interval_text(case_), 106}}) {
    fields.emplace_back(field, wrapped(or_dash(field.value), value_style, field.width - 8));
    line_count = std::max(line_count, fields.back().second.size());
  }
  document_.add(28 + 18 * static_cast<double>(line_count), [fields, value_style](QPainter& painter, const QRectF& box) {
    painter.fillRect(box, light_theme.window);
    double left = box.left() + 10;
    for (const auto& [field, lines] : fields) {
      QRectF line(left, box.top() + 4, field.width, 18);
      draw_text(painter, line, field.caption, small);
      for (const QString& text : lines) {
        line.translate(0, 17);
        draw_text(painter, line, text, value_style);
      }
      left += field.width;
    }
  });
  document_.space(6);
  const QString state = case_.approval ? approval_text(*case_.approval)
                        : approved_    ? Words::tr("Approved")
                                       : Words::tr("Draft, not yet approved");
  QStringList facts{state};
  if (case_.settings.reference != Reference::teeth) facts << reference_text(case_.settings, options_.numbering);
  if (case_.comparison->superimposition.verdict == Verdict::good) facts << verdict_name(Verdict::good);
  if (!edits_.isEmpty()) facts << Words::tr("Corrected by hand: see the record");
  document_.paragraph(facts.join(" · "), {11, QFont::Normal, light_theme.muted});
  const QStringList warnings = warnings_about(case_, options_.numbering);
  if (!warnings.isEmpty()) document_.paragraph(warnings.join(' '), {12, QFont::Bold, light_theme.danger});
}

void Report::add_summary() {
  const QSizeF size = pictures_.occlusal.projection.area.size();
  const SentenceColumn findings(
      main_findings(*case_.comparison, measures_, options_) + numbering_doubts(case_, options_.numbering),
      Document::width - size.width() - 24);
  document_.add(std::max(size.height() + 26, findings.height() + 40),
                [this, findings, size](QPainter& painter, const QRectF& box) {
                  draw_picture(painter, box.topLeft(), pictures_.occlusal);
                  draw_legend(painter, {box.left(), box.top() + size.height(), size.width(), 26},
                              pictures_.occlusal.scene, arrow_magnification(*case_.comparison), light_theme);
                  draw_text(painter, {box.left() + size.width() + 24, box.top() + 6, 300, 28},
                            Words::tr("Main findings"), {15, QFont::Medium, light_theme.accent});
                  findings.draw(painter, box.topRight() + QPointF(0, 38));
                });
  document_.heading(Words::tr("Movement of each %1").arg(reference_point_name(options_.reference_point)));
  // Rows close up, so that page one holds the whole table.
  constexpr double key_room = 40;
  add_table(table_,
            std::clamp((document_.room_left() - key_room) / static_cast<double>(table_.rows.size() + 1), 13.5, 23.0));
}

void Report::add_table(const MovementTable& table, double row_height) {
  constexpr double first_width = 84;
  std::vector<Document::Cell> cells{{Words::tr("Tooth"), column_heading}};
  for (const TableColumn& column : table.columns)
    cells.push_back({column.term.name + (column.is_angle ? " (°)" : " (mm)"), column_heading});
  document_.table_row(cells, first_width, row_height, true);
  for (const TableRow& row : table.rows) {
    const bool doubtful = row.status == ToothStatus::doubtful;
    cells = {{row.number, {12, QFont::Medium, doubtful ? light_theme.caution : light_theme.text}}};
    for (const TableCell& cell : row.cells) {
      const bool relevant = cell.emphasis == Emphasis::relevant;
      cells.push_back({cell.text,
                       {12, relevant ? QFont::Bold : QFont::Normal, cell_colour(row, cell, light_theme)},
                       !relevant  ? QColor()
                       : doubtful ? light_theme.caution_wash
                                  : light_theme.highlight});
    }
    if (row.cells.empty()) cells.push_back({row.status_text, {12, QFont::Normal, light_theme.muted}});
    document_.table_row(cells, first_width, row_height);
  }
  document_.space(5);
  document_.paragraph(table.key, small);
}

void Report::add_views() {
  const auto add_centred = [this](const Picture& picture, std::optional<Stage> only) {
    const QSizeF size = picture.projection.area.size();
    document_.add(size.height() + 8, [this, &picture, size, only](QPainter& painter, const QRectF& box) {
      draw_picture(painter, {box.center().x() - size.width() / 2, box.top()}, picture, only);
    });
  };
  const auto add_legend = [this](const Scene& scene, double height) {
    document_.add(height, [this, scene](QPainter& painter, const QRectF& box) {
      draw_legend(painter, box, scene, arrow_magnification(*case_.comparison), light_theme);
    });
  };
  document_.heading(Words::tr("From the front, the right and the left"));
  add_centred(pictures_.front, {});
  document_.add(pictures_.right.projection.area.height(), [this](QPainter& painter, const QRectF& box) {
    draw_picture(painter, box.topLeft(), pictures_.right);
    draw_picture(painter, box.topLeft() + QPointF(half_width + 8, 0), pictures_.left);
  });
  add_legend(pictures_.front.scene, 26);
  document_.heading(Words::tr("Distance map"), pictures_.distance.projection.area.height() + 8 + legend_height);
  add_centred(pictures_.distance, Stage::post);
  add_legend(pictures_.distance.scene, legend_height);
}

void Report::add_charts() {
  constexpr double chart_height = 190;
  constexpr double figure_height = 160;
  document_.heading(Words::tr("Each component along the arch"), 3 * chart_height);
  for (std::size_t row = 0; row < 3; ++row) {
    document_.add(chart_height, [this, row](QPainter& painter, const QRectF& box) {
      draw_component_chart(painter, box.adjusted(0, 0, -half_width - 12, 0), table_, row, options_.threshold_mm);
      draw_component_chart(painter, box.adjusted(half_width + 12, 0, 0, 0), table_, row + 3, options_.threshold_deg);
    });
  }
  document_.paragraph(Words::tr("From the patient's right to left. Shaded band: below the threshold. Thin line: 95% "
                                "uncertainty. Amber: doubtful. ×: no value."),
                      small);
  document_.heading(Words::tr("What the directions mean"), figure_height);
  document_.add(figure_height, [](QPainter& painter, const QRectF& box) {
    QRectF cell(box.topLeft(), QSizeF(box.width() / 6, box.height()));
    for (std::size_t component = 0; component < 6; ++component, cell.translate(cell.width(), 0))
      draw_direction_figure(painter, cell, component);
  });
  document_.paragraph(Words::tr("Translations follow the arch's axes at each tooth. Angles are about the crown's own "
                                "axes. Both are fixed on the pre-treatment scan."),
                      small);
}

void Report::add_arch_measures() {
  const double height = pictures_.pre.projection.area.height();
  document_.heading(Words::tr("Arch measures"), height + 200);
  document_.add(height + 24, [this, height](QPainter& painter, const QRectF& box) {
    for (const Stage stage : {Stage::pre, Stage::post}) {
      const QPointF corner = box.topLeft() + QPointF(stage == Stage::pre ? 0 : half_width + 8, 0);
      draw_picture(painter, corner, stage == Stage::pre ? pictures_.pre : pictures_.post, stage);
      draw_text(painter, {corner + QPointF(0, height), QSizeF(half_width - 8, 18)},
                stage == Stage::pre ? Words::tr("Pre-treatment") : Words::tr("Post-treatment"), column_heading,
                Qt::AlignHCenter);
    }
  });
  constexpr double first_width = 140;
  document_.table_row({{Words::tr("Measure (mm)"), column_heading},
                       {Words::tr("Pre"), column_heading},
                       {Words::tr("Post"), column_heading},
                       {Words::tr("Change"), column_heading},
                       {Words::tr("Definition"), column_heading, {}, 4}},
                      first_width, 20, true);
  for (const MeasureRow& row : measures_) {
    document_.table_row({{row.term.name}, {row.pre}, {row.post}, {row.change}, {row.term.definition, small, {}, 4}},
                        first_width, 20);
  }
}

void Report::add_superimposition() {
  const Superimposition& superimposition = case_.comparison->superimposition;
  const QSizeF size = pictures_.reference.projection.area.size();
  QStringList sentences = superimposition_sentences(superimposition);
  sentences.prepend(reference_text(case_.settings, options_.numbering) + '.');
  const SentenceColumn column(sentences, half_width - 24);
  const double height = std::max(size.height() + legend_height + 6, column.height() + 30);
  document_.heading(Words::tr("Superimposition"), height);
  document_.add(height, [this, column, size, verdict = superimposition.verdict](QPainter& painter, const QRectF& box) {
    draw_picture(painter, box.topLeft(), pictures_.reference, Stage::pre);
    draw_legend(painter, {box.left(), box.top() + size.height() + 6, size.width(), legend_height},
                pictures_.reference.scene, {}, light_theme);
    draw_text(painter, {box.left() + half_width + 24, box.top(), half_width, 24}, verdict_name(verdict),
              {13, QFont::Bold, verdict_colour(verdict, light_theme)});
    column.draw(painter, box.topRight() + QPointF(0, 30));
  });
}

void Report::add_uncertainty() {
  constexpr double row_height = 18;
  const double table_height = row_height * static_cast<double>(table_.rows.size() + 3);
  document_.heading(Words::tr("Movement along the jaw's axes"), table_height);
  add_table(movement_table(*case_.comparison, options_, Frame::jaw), row_height);

  document_.heading(Words::tr("Uncertainty"), table_height);
  document_.table_row({{Words::tr("Tooth"), column_heading},
                       {Words::tr("Translation (mm)"), column_heading},
                       {Words::tr("Rotation (°)"), column_heading},
                       {Words::tr("Crown residual (mm)"), column_heading},
                       {Words::tr("Crown matched (%)"), column_heading}},
                      84, row_height, true);
  for (const TableRow& row : table_.rows) {
    const std::optional<ToothMotion>& motion = case_.comparison->teeth.at(row.tooth).motion;
    if (!motion) continue;
    document_.table_row({{row.number, {12, QFont::Medium}},
                         {QString::number(motion->uncertainty_mm, 'f', 2)},
                         {QString::number(motion->uncertainty_deg, 'f', 1)},
                         {QString::number(motion->residual_mm, 'f', 2)},
                         {QString::number(100 * motion->overlap, 'f', 0)}},
                        84, row_height);
  }
  document_.space(5);
  document_.paragraph(
      Words::tr("95% bounds on the error of the whole translation at the crown's centre, and of the whole rotation."),
      small);
  for (const TableRow& row : table_.rows) {
    if (!row.reason.isEmpty())
      document_.paragraph(Words::tr("Tooth %1: %2").arg(number_text(row.tooth, options_.numbering), row.reason));
  }
}

void Report::add_course() {
  if (geometry_->course.empty()) return;
  constexpr double row_height = 104;
  document_.heading(Words::tr("Course over time"), 4 * row_height);
  QStringList scans;
  for (const Timepoint& timepoint : case_.timepoints) {
    const QString number = Words::tr("Scan %1").arg(scans.size() + 1);
    scans << (options_.deidentified || !timepoint.date ? number : number + ": " + to_qt(date_text(timepoint.date)));
  }
  document_.paragraph(course_caption() + ' ' + scans.join("; ") + '.', small);
  document_.add(52, [](QPainter& painter, const QRectF& box) {
    draw_course_key(painter, box.adjusted(0, 2, 0, -5), false, light_theme);
    draw_course_key(painter, box.adjusted(half_width / 2, 2, 0, -5), true, light_theme);
  });
  std::vector<Tooth> teeth;
  for (const auto& [tooth, crown] : case_.comparison->pre_arch.crowns) teeth.push_back(tooth);
  for (std::size_t first = 0; first < teeth.size(); first += 2) {
    document_.add(row_height, [this, teeth, first](QPainter& painter, const QRectF& box) {
      QRectF chart(box.left(), box.top() + 18, half_width / 2, box.height() - 20);
      for (std::size_t index = first; index < std::min(first + 2, teeth.size()); ++index) {
        draw_text(painter, {chart.left(), box.top(), half_width, 18}, tooth_title(teeth[index], options_.numbering),
                  {11, QFont::Medium});
        const std::vector<CoursePoint> points = course_points(case_, geometry_->course, teeth[index], options_);
        for (const bool angles : {false, true}) {
          draw_course_chart(painter, chart, points, angles, light_theme);
          chart.translate(chart.width(), 0);
        }
      }
    });
  }
}

void Report::add_record() {
  if (!case_.notes.empty()) {
    document_.heading(Words::tr("Notes"));
    document_.paragraph(to_qt(case_.notes));
  }
  document_.heading(Words::tr("Record"), 130);
  for (const QString& sentence : changes_to(case_, edits_, options_.numbering)) document_.paragraph(sentence);
  document_.paragraph(
      Words::tr("Software: Palatrace %1. Model: %2.")
          .arg(to_qt(program_version()), case_.model_version.empty() ? Words::tr("none") : to_qt(case_.model_version)));
  if (options_.deidentified) return;
  const auto add_scan = [this](const QString& form, const Scan& scan) {
    document_.paragraph(form.arg(to_qt(scan.file_name)));
    const QByteArray hash = QCryptographicHash::hash(QByteArrayView(scan.source.bytes), QCryptographicHash::Sha256);
    if (!scan.source.bytes.empty()) document_.paragraph("SHA-256 " + QString::fromLatin1(hash.toHex()), small);
  };
  add_scan(Words::tr("Pre-treatment scan: %1"), *case_.pre().scan);
  add_scan(Words::tr("Post-treatment scan: %1"), *case_.post().scan);
  for (const auto& [index, comparison] : geometry_->course) {
    if (index != case_.post_index) add_scan(Words::tr("Also in the course: %1"), *case_.timepoints[index].scan);
  }
  for (const QString& notice : scan_notices(case_)) document_.paragraph(notice, small);
}

}  // namespace palatrace
