#include "ui/model/preferences.hpp"

#include <QFileInfo>
#include <QSettings>

#include "core/io/files.hpp"

namespace palatrace {
namespace {

template <typename Enum>
void read_choice(const QSettings& settings, const char* key, Enum& choice, Enum last) {
  const int stored = settings.value(key, -1).toInt();
  if (stored >= 0 && stored <= static_cast<int>(last)) choice = static_cast<Enum>(stored);
}

void read_threshold(const QSettings& settings, const char* key, double& threshold) {
  const double stored = settings.value(key).toDouble();
  if (std::isfinite(stored) && stored > 0) threshold = stored;
}

}  // namespace

Preferences load_preferences() {
  const QSettings settings;
  Preferences preferences;
  ReportOptions& report = preferences.report;
  read_choice(settings, "numbering", report.numbering, Numbering::palmer);
  read_choice(settings, "paper", report.paper, Paper::letter);
  read_choice(settings, "device", preferences.device, Device::cuda);
  read_threshold(settings, "threshold_mm", report.threshold_mm);
  read_threshold(settings, "threshold_deg", report.threshold_deg);
  report.clinic_name = settings.value("clinic_name").toString().toStdString();
  report.clinic_logo_path = settings.value("clinic_logo").toString().toStdString();
  preferences.dark = settings.value("dark").toBool();
  preferences.model_folder = settings.value("model_folder").toString().toStdString();
  return preferences;
}

void store_preferences(const Preferences& preferences) {
  QSettings settings;
  const ReportOptions& report = preferences.report;
  settings.setValue("numbering", static_cast<int>(report.numbering));
  settings.setValue("paper", static_cast<int>(report.paper));
  settings.setValue("device", static_cast<int>(preferences.device));
  settings.setValue("threshold_mm", report.threshold_mm);
  settings.setValue("threshold_deg", report.threshold_deg);
  settings.setValue("clinic_name", QString::fromStdString(report.clinic_name));
  settings.setValue("clinic_logo", QString::fromStdString(report.clinic_logo_path));
  settings.setValue("dark", preferences.dark);
  settings.setValue("model_folder", QString::fromStdString(preferences.model_folder));
}

QStringList recent_cases() {
  QStringList paths = QSettings().value("recent_cases").toStringList();
  paths.removeIf([](const QString& path) { return !QFileInfo::exists(path); });
  return paths;
}

void remember_case(const QString& path) {
  constexpr int most_remembered = 5;
  const QString absolute = QFileInfo(path).absoluteFilePath();
  QStringList paths = recent_cases();
  paths.removeAll(absolute);
  paths.prepend(absolute);
  QSettings().setValue("recent_cases", paths.mid(0, most_remembered));
}

void forget_recent_cases() { QSettings().remove("recent_cases"); }

std::filesystem::path to_path(const QString& text) { return path_from_text(text.toStdString()); }

QString to_text(const std::filesystem::path& path) { return QString::fromStdString(path_text(path)); }

}  // namespace palatrace
