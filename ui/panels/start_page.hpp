#pragma once

#include <QPushButton>

class QLabel;
class QProgressBar;
class QVBoxLayout;

namespace palatrace {

class JobRunner;

/// Takes one scan, by a drop or through the file dialog.
class DropZone : public QPushButton {
  Q_OBJECT

 public:
  DropZone(const QString& title, const char* object_name);

  [[nodiscard]] const QString& path() const { return path_; }
  void set_path(const QString& path);

 Q_SIGNALS:
  void changed();

 private:
  QString path_;
  QLabel* picture_;
  QLabel* hint_;
};

class StartPage : public QWidget {
  Q_OBJECT

 public:
  StartPage();

  void clear();
  void show_recent_cases();

 Q_SIGNALS:
  void scans_chosen(const QString& pre, const QString& post);
  /// With an empty path, the user wants to look for the file.
  void case_chosen(const QString& path);
  void demo_chosen();
  void single_scan_chosen();

 protected:
  void dragEnterEvent(QDragEnterEvent* event) override;
  void dropEvent(QDropEvent* event) override;

 private:
  DropZone* pre_;
  DropZone* post_;
  QVBoxLayout* recent_;
};

/// Stands in for the case while a job runs, so that no stale number is in view.
class ProgressPage : public QWidget {
  Q_OBJECT

 public:
  explicit ProgressPage(JobRunner& jobs);
};

}  // namespace palatrace
