#include "ui/report/report.hpp"

#include <QBuffer>
#include <QPainter>
#include <QPainterPath>
#include <QPdfWriter>

#include "core/base/installation.hpp"
#include "core/case/deidentify.hpp"
#include "ui/presentation/edit_wording.hpp"

namespace palatrace {

Report::Report(const Case& patient_case, std::shared_ptr<const CaseGeometry> geometry, ReportPictures pictures,
               ReportOptions options)
    : options_(std::move(options)),
      case_(options_.deidentified ? deidentified(patient_case) : patient_case),
      approved_(patient_case.approval.has_value()),
      edits_(history_sentences(patient_case, options_.numbering)),
      geometry_(std::move(geometry)),
      pictures_(std::move(pictures)),
      table_(movement_table(*case_.comparison, options_)),
      measures_(measure_rows(geometry_->pre.measures, geometry_->post.measures)),
      document_(QPageSize(options_.paper == Paper::a4 ? QPageSize::A4 : QPageSize::Letter)) {
  add_title();
  add_patient();
  add_summary();
  document_.new_page();
  add_views();
  add_charts();
  add_arch_measures();
  add_superimposition();
  add_uncertainty();
  add_course();
  add_record();
}

void Report::paint_page(QPainter& painter, int page) const {
  painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
  document_.paint_page(painter, page);

  const QRectF content = document_.content_area();
  const TextStyle small{10, QFont::Normal, light_theme.muted};
  const QRectF header(content.left(), content.top() - 36, content.width(), 20);
  QStringList identity{to_qt(case_.patient_id), to_qt(case_.patient_name)};
  identity.removeAll(QString());
  if (identity.isEmpty())
    identity << (options_.deidentified ? Words::tr("De-identified") : Words::tr("Patient not named"));
  draw_text(painter, header.adjusted(0, 0, -340, 0), identity.join(" · "), {11, QFont::Medium});
  QStringList marks;
  if (case_.synthetic) marks << from_core(synthetic_warning);
  marks << (approved_ ? Words::tr("Approved") : Words::tr("DRAFT"));
  draw_text(painter, header, marks.join(" · "),
            {11, QFont::Bold, approved_ && !case_.synthetic ? light_theme.good : light_theme.caution}, Qt::AlignRight);

  const QRectF footer(content.left(), content.bottom() + 10, content.width(), 20);
  draw_text(painter, footer,
            Words::tr("%1 tooth numbering · Palatrace %2 is not a certified medical device")
                .arg(numbering_name(options_.numbering), to_qt(program_version())),
            small);
  draw_text(painter, footer, Words::tr("Page %1 of %2").arg(page + 1).arg(page_count()), small, Qt::AlignRight);
  painter.setPen(QPen(light_theme.border, 0.8));
  painter.drawLine(QLineF(header.bottomLeft(), header.bottomRight()));
  painter.drawLine(QLineF(footer.topLeft(), footer.topRight()));

  if (approved_) return;
  QPainterPath watermark;  // An outline, so that it stays out of copied text.
  watermark.addText(0, 0, text_font(190, QFont::Bold), Words::tr("DRAFT"));
  painter.save();
  painter.translate(content.center());
  painter.rotate(-40);
  painter.fillPath(watermark.translated(-watermark.boundingRect().center()), QColor(0, 0, 0, 9));
  painter.restore();
}

QImage Report::page_image(int page, int width_pixels) const {
  const double scale = width_pixels / document_.page_size().width();
  QImage image((scale * document_.page_size()).toSize(), QImage::Format_RGB32);
  image.fill(colours::white);
  QPainter painter(&image);
  painter.scale(scale, scale);
  paint_page(painter, page);
  return image;
}

std::string Report::pdf() const {
  constexpr int dots_per_mm = 40;
  QBuffer buffer;
  buffer.open(QBuffer::WriteOnly);
  QPdfWriter writer(&buffer);
  writer.setTitle(Words::tr("Tooth movement report"));
  writer.setCreator("Palatrace " + to_qt(program_version()));
  writer.setPageSize(document_.paper());
  writer.setPageMargins({});
  writer.setResolution(qRound(dots_per_mm * 25.4));
  QPainter painter(&writer);
  painter.scale(dots_per_mm / Document::units_per_mm, dots_per_mm / Document::units_per_mm);
  for (int page = 0; page < page_count(); ++page) {
    if (page > 0) writer.newPage();
    paint_page(painter, page);
  }
  if (!painter.end()) throw Error("The report could not be drawn.");
  return buffer.data().toStdString();
}

}  // namespace palatrace
