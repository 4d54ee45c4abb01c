#pragma once

#include "core/case/case.hpp"
#include "ui/model/job_runner.hpp"

namespace palatrace {

/// Compares a case again in the background while it is being corrected, fitting only what has changed.
class LiveComparison : public QObject {
  Q_OBJECT

 public:
  LiveComparison();

  /// Only the latest request is answered.
  void request(const Case& edited);
  /// Drops the request that is under way, and all that was remembered.
  void reset();
  [[nodiscard]] bool busy() const { return jobs_.busy(); }

 Q_SIGNALS:
  void compared(const std::shared_ptr<const palatrace::Comparison>& comparison);
  void failed(const QString& message);

 private:
  struct Memory;

  std::shared_ptr<Memory> memory_;
  JobRunner jobs_;
};

}  // namespace palatrace
