#pragma once

#include <QDateTime>
#include <QThreadPool>

#include "ui/model/case_model.hpp"

namespace palatrace {

/// The user's own folder for recovery files.
QString default_recovery_folder();

/// Keeps a copy of whatever work no case file holds, so that the next start can offer it after a crash.
class Recovery : public QObject {
  Q_OBJECT

 public:
  enum class Choice { recover, discard, later };

  Recovery(CaseModel& model, QString folder);

  /// Asks about the work of each program that died, the latest first, until one is recovered. Says whether one is.
  bool offer_abandoned(const std::function<Choice(const QDateTime& written)>& ask);
  /// Removes the copy. Destruction does not, since it can follow a failure.
  void forget();

 Q_SIGNALS:
  /// Once, until a copy has been written again.
  void failed();

 private:
  class File;

  void follow_model();
  void keep(const Case& unsaved);

  CaseModel& model_;
  QString folder_;
  std::shared_ptr<File> own_;
  std::shared_ptr<File> recovering_;  ///< Becomes our own once it has opened. Until then, no other case may replace it.
  std::atomic<std::uint64_t> latest_edit_ = 0;
  std::atomic<bool> failing_ = false;
  QThreadPool writer_;  ///< Last, so that it finishes its work before the rest goes.
};

}  // namespace palatrace
