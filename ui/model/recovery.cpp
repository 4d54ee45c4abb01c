#include "ui/model/recovery.hpp"

#include <QDir>
#include <QLockFile>
#include <QStandardPaths>
#include <QUuid>
#include <algorithm>

namespace palatrace {
namespace {

/// Generated scans, like the demo's, are nobody's record until someone has corrected them.
bool holds_unsaved_work(const CaseModel& model) {
  const Case& open = model.patient_case();
  return (model.modified() || model.file().empty()) &&
         (!open.history.edits.empty() ||
          std::ranges::any_of(open.timepoints, [](const Timepoint& timepoint) { return !timepoint.scan->synthetic; }));
}

}  // namespace

/// A case file, with a lock that tells other programs that its owner is alive.
class Recovery::File {
 public:
  File(const QString& folder, const QString& name)
      : folder_(folder), path_(folder + '/' + name + ".palatrace"), lock_(folder + '/' + name + ".lock") {
    lock_.setStaleLockTime(0);  // Only its owner's death frees a lock, never its age.
  }

  [[nodiscard]] std::filesystem::path path() const { return to_path(path_); }
  [[nodiscard]] bool claim() { return lock_.isLocked() || lock_.tryLock(); }

  [[nodiscard]] bool write(const Case& unsaved) {
    constexpr QFile::Permissions owner_only = QFile::ReadOwner | QFile::WriteOwner;
    if (!QDir().mkpath(folder_) || !QFile::setPermissions(folder_, owner_only | QFile::ExeOwner) || !claim())
      return false;
    // SQLite keeps an existing file's permissions, and gives them to its journal.
    if (!QFile::exists(path_) && !QFile(path_).open(QFile::NewOnly, owner_only)) return false;
    try {
      const bool holds_scans = std::ranges::equal(unsaved.timepoints, written_, {}, &Timepoint::scan, &Timepoint::scan);
      revision_ = holds_scans ? save_case_except_scans(unsaved, path(), revision_) : save_case(unsaved, path());
      written_ = unsaved.timepoints;
      return true;
    } catch (const std::exception&) {
      written_.clear();
      return false;
    }
  }

  void remove() const {
    QFile::remove(path_);
    QFile::remove(path_ + "-journal");
  }

 private:
  QString folder_;
  QString path_;
  QLockFile lock_;
  std::vector<Timepoint> written_;
  CaseRevision revision_ = 0;
};

QString default_recovery_folder() {
  return QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/recovery";
}

Recovery::Recovery(CaseModel& model, QString folder) : model_(model), folder_(std::move(folder)) {
  writer_.setMaxThreadCount(1);  // Writes and removals must keep their order.
  // An edit waits until the one before it is on the disk, so that a crash costs one at most.
  connect(&model, &CaseModel::corrected, this, [this] { writer_.waitForDone(); });
  connect(&model, &CaseModel::details_changed, this, &Recovery::follow_model);
}

bool Recovery::offer_abandoned(const std::function<Choice(const QDateTime&)>& ask) {
  QStringList names;
  for (const QFileInfo& entry :
       QDir(folder_).entryInfoList({"*.palatrace", "*.palatrace-journal", "*.lock"}, QDir::Files, QDir::Time))
    names << entry.baseName();
  names.removeDuplicates();
  for (const QString& name : names) {
    auto file = std::make_shared<File>(folder_, name);
    if (!file->claim()) continue;
    const Choice choice = holds_case(file->path()) ? ask(QFileInfo(file->path()).lastModified()) : Choice::discard;
    if (choice == Choice::discard) file->remove();
    if (choice != Choice::recover) continue;
    recovering_ = std::move(file);
    model_.recover(recovering_->path());
    return true;
  }
  return false;
}

void Recovery::forget() {
  if (!own_) return;
  ++latest_edit_;
  writer_.start([file = std::exchange(own_, nullptr)] { file->remove(); });
}

void Recovery::follow_model() {
  if (recovering_ && recovering_->path() == model_.recovered_from()) {
    forget();
    own_ = std::exchange(recovering_, nullptr);
  }
  if (holds_unsaved_work(model_)) {
    keep(model_.patient_case());
  } else {
    forget();
  }
}

void Recovery::keep(const Case& unsaved) {
  if (!own_) own_ = std::make_shared<File>(folder_, QUuid::createUuid().toString(QUuid::Id128));
  writer_.start([this, unsaved, file = own_, edit = ++latest_edit_] {
    if (edit != latest_edit_) return;  // Typing outruns the disk.
    const bool written = file->write(unsaved);
    if (!failing_.exchange(!written) && !written) Q_EMIT failed();
  });
}

}  // namespace palatrace
