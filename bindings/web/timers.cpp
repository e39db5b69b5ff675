#include "web/timers.h"

namespace webcl::web {

void defineTimers(glue::Namespace native, base::Loop& loop) {
  using Clock = base::Loop::Clock;
  native
      .function("now",
                [start = Clock::now()] {
                  return std::chrono::duration<double, std::milli>(Clock::now() - start).count();
                })
      .function("setTimer",
                [&loop](base::Task task, int32_t milliseconds) {
                  return static_cast<int64_t>(
                      loop.setTimer(std::chrono::milliseconds(milliseconds), std::move(task)));
                })
      .function("clearTimer", [&loop](int64_t id) { loop.clearTimer(id); })
      .function("queueTask", [&loop](base::Task task) { loop.post(std::move(task)); });
}

}  // namespace webcl::web
