#include "ui/report/pdf_report.hpp"

#include <QGuiApplication>

#include "ui/model/preferences.hpp"
#include "ui/qt_application.hpp"
#include "ui/report/report.hpp"

namespace palatrace {

ReportOptions stored_report_options() {
  name_application();
  return load_preferences().report;
}

std::string pdf_report(const Case& patient_case, ReportOptions options) {
  options.reference_point = patient_case.reference_point;
  std::optional<QtApplication<QGuiApplication>> application;  // Fonts need one.
  if (!QCoreApplication::instance()) {
    QGuiApplication::setDesktopSettingsAware(false);
    application.emplace(std::vector<std::string>{"-platform", "offscreen"});
  }
  const std::shared_ptr<const CaseGeometry> geometry = case_geometry(patient_case);
  return Report(patient_case, geometry, render_pictures(*patient_case.comparison, *geometry), options).pdf();
}

}  // namespace palatrace
