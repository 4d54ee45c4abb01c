#include "ui/translation.hpp"

#include <QCoreApplication>
#include <QLibraryInfo>
#include <QTranslator>
#include <memory>

#include "core/base/installation.hpp"

namespace palatrace {
namespace {

bool install(const QLocale& locale, const QString& catalogue, const QString& folder) {
  auto translator = std::make_unique<QTranslator>(QCoreApplication::instance());
  return translator->load(catalogue + '_' + locale.name(), folder) &&
         QCoreApplication::installTranslator(translator.release());
}

}  // namespace

QString shipped_translation_folder() {
  return QString::fromStdU16String((shipped_model_folder().parent_path() / "translations").u16string());
}

void install_translation(const QLocale& locale, const QString& folder) {
  // Qt's own buttons follow ours, so that no dialog mixes two languages.
  if (install(locale, "palatrace", folder))
    install(locale, "qtbase", QLibraryInfo::path(QLibraryInfo::TranslationsPath));
}

}  // namespace palatrace
