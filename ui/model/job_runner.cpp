#include "ui/model/job_runner.hpp"

#include "ui/presentation/wording.hpp"

namespace palatrace {

void JobRunner::start(const QString& title, Job job) {
  cancel();
  workers_.remove_if([](const Worker& worker) { return worker.done.load(); });
  busy_ = true;
  Q_EMIT started(title);
  Worker& worker = workers_.emplace_back();
  worker.thread = std::jthread([this, &done = worker.done, work = std::move(job)](const std::stop_token& stop) {
    std::atomic<int> last_percent = 0;
    const auto listener = [&](double fraction) {
      const int percent = static_cast<int>(100 * fraction);
      if (last_percent.exchange(percent) != percent) post(stop, [this, percent] { Q_EMIT progressed(percent); });
    };
    Completion completion;
    try {
      completion = work(Progress{listener, stop});
    } catch (const std::bad_alloc&) {
      completion = [this] { Q_EMIT failed(tr("There is not enough memory. Close other programs and try again.")); };
    } catch (const std::exception& error) {
      completion = [this, message = from_core(error.what())] { Q_EMIT failed(message); };
    }
    post(stop, [this, completion] {
      busy_ = false;
      Q_EMIT stopped();
      completion();
    });
    done = true;
  });
}

void JobRunner::cancel() {
  if (!busy_) return;
  workers_.back().thread.request_stop();
  busy_ = false;
  Q_EMIT stopped();
}

void JobRunner::post(const std::stop_token& stop, Completion action) {
  QMetaObject::invokeMethod(
      this,
      [stop, queued = std::move(action)] {
        if (!stop.stop_requested()) queued();
      },
      Qt::QueuedConnection);
}

}  // namespace palatrace
