#pragma once

#include <QStringList>

#include "core/network/device.hpp"
#include "ui/presentation/movement_table.hpp"

namespace palatrace {

struct Preferences {
  ReportOptions report;  ///< The window shows its numbers by the same options.
  Frame frame = Frame::tooth;
  Device device = Device::automatic;
  bool dark = false;
  std::string model_folder;  ///< Empty for the model that ships with the program.

  [[nodiscard]] const Theme& theme() const { return dark ? dark_theme : light_theme; }
};

Preferences load_preferences();
/// The frame is not kept, so each start shows the clinical convention. The reference point is kept with the case.
void store_preferences(const Preferences& preferences);

/// Case files that still exist, the latest first.
QStringList recent_cases();
void remember_case(const QString& path);
void forget_recent_cases();

std::filesystem::path to_path(const QString& text);
QString to_text(const std::filesystem::path& path);

}  // namespace palatrace
