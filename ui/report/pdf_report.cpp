#include "ui/report/pdf_report.hpp"

#include <QGuiApplication>
#include <clocale>

#include "ui/report/report.hpp"

namespace palatrace {

std::string pdf_report(const Case& patient_case, const ReportOptions& options) {
  // Fonts need an application object, whose arguments must outlive it.
  std::array<std::string, 3> words{"palatrace", "-platform", "offscreen"};
  std::array<char*, 4> arguments{words[0].data(), words[1].data(), words[2].data(), nullptr};
  int count = static_cast<int>(words.size());
  std::optional<QGuiApplication> application;
  if (!QCoreApplication::instance()) {
    QGuiApplication::setDesktopSettingsAware(false);
    application.emplace(count, arguments.data());
    std::setlocale(LC_NUMERIC, "C");  // Qt has just switched to the user's locale.
  }
  const std::shared_ptr<const CaseGeometry> geometry = case_geometry(patient_case);
  return Report(patient_case, geometry, render_pictures(*patient_case.comparison, *geometry), options).pdf();
}

}  // namespace palatrace
