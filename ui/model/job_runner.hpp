#pragma once

#include <QObject>
#include <atomic>
#include <list>
#include <thread>

#include "core/base/progress.hpp"

namespace palatrace {

/// Runs one job at a time off the UI thread.
class JobRunner : public QObject {
  Q_OBJECT

 public:
  /// What a finished job does on the UI thread.
  using Completion = std::function<void()>;
  /// Must own all that it reads: a cancelled job runs on until it next reports progress.
  using Job = std::function<Completion(const Progress&)>;

  /// Cancels the job that is running, if any.
  void start(const QString& title, Job job);
  /// Takes effect at once. Whatever the job still produces is thrown away.
  void cancel();
  [[nodiscard]] bool busy() const { return busy_; }

 Q_SIGNALS:
  void started(const QString& title);
  void progressed(int percent);
  void stopped();
  void failed(const QString& message);

 private:
  struct Worker {
    std::atomic<bool> done = false;
    std::jthread thread;
  };

  void post(const std::stop_token& stop, Completion action);

  bool busy_ = false;
  std::list<Worker> workers_;
};

}  // namespace palatrace
