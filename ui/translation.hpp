#pragma once

#include <QLocale>

namespace palatrace {

QString shipped_translation_folder();

/// Installs `palatrace_LANGUAGE.qm` from `folder` for the application's lifetime. Without that file, all stays English.
void install_translation(const QLocale& locale, const QString& folder);

}  // namespace palatrace
