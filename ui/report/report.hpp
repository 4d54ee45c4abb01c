#pragma once

#include "ui/presentation/movement_table.hpp"
#include "ui/report/document.hpp"
#include "ui/report/pictures.hpp"

namespace palatrace {

/// A case laid out on pages. The preview and the PDF are painted from the same layout.
class Report {
 public:
  Report(const Case& patient_case, std::shared_ptr<const CaseGeometry> geometry, ReportPictures pictures,
         ReportOptions options);
  Report(const Report&) = delete;  // Its pages refer back to it.
  Report& operator=(const Report&) = delete;

  [[nodiscard]] int page_count() const { return document_.page_count(); }
  [[nodiscard]] QImage page_image(int page, int width_pixels) const;
  [[nodiscard]] std::string pdf() const;

 private:
  void add_title();
  void add_patient();
  void add_summary();
  void add_table(const MovementTable& table, double row_height);
  void add_views();
  void add_charts();
  void add_arch_measures();
  void add_superimposition();
  void add_uncertainty();
  void add_course();
  void add_record();
  void draw_picture(QPainter& painter, const QPointF& corner, const Picture& picture,
                    std::optional<Stage> only = {}) const;
  void paint_page(QPainter& painter, int page) const;

  ReportOptions options_;
  Case case_;
  bool approved_;
  QStringList edits_;  ///< Without their times, so that a de-identified report can list them too.
  std::shared_ptr<const CaseGeometry> geometry_;
  ReportPictures pictures_;
  MovementTable table_;
  std::vector<MeasureRow> measures_;
  Document document_;
};

}  // namespace palatrace
