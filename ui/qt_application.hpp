#pragma once

#include <QCoreApplication>
#include <QString>
#include <clocale>
#include <cstdlib>
#include <iostream>
#include <optional>
#include <string>
#include <vector>

#include "ui/translation.hpp"

namespace palatrace {

/// Qt finds the user's settings and data by these names.
inline void name_application() {
  QCoreApplication::setOrganizationName("Palatrace");
  QCoreApplication::setApplicationName("Palatrace");
}

/// Owns one of Qt's application objects, and the arguments that must outlive it.
template <typename Application>
class QtApplication {
 public:
  explicit QtApplication(std::vector<std::string> options = {}) : words_(std::move(options)) {
    words_.insert(words_.begin(), "palatrace");
    for (std::string& word : words_) arguments_.push_back(word.data());
    count_ = static_cast<int>(arguments_.size());
    arguments_.push_back(nullptr);
    const QtMessageHandler usual = qInstallMessageHandler(&on_start_up_message);
    application_.emplace(count_, arguments_.data());
    qInstallMessageHandler(usual);
    std::setlocale(LC_NUMERIC, "C");  // Qt has just switched to the user's locale, which would break parsers.
    name_application();
    install_translation(QLocale::system(), shipped_translation_folder());
  }

 private:
  /// Qt remarks on a locale that it has already mended, and would abort when it cannot reach the display.
  static void on_start_up_message(QtMsgType type, const QMessageLogContext& /*context*/, const QString& message) {
    if (message.contains("UTF-8")) return;
    std::cerr << "palatrace: " << message.toStdString() << '\n';
    if (type == QtFatalMsg) std::_Exit(EXIT_FAILURE);
  }

  std::vector<std::string> words_;
  std::vector<char*> arguments_;
  int count_ = 0;
  std::optional<Application> application_;
};

}  // namespace palatrace
