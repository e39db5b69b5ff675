#include "compute/stray_record.h"

#include <algorithm>

#include "compute/build_log.h"
#include "compute/queue.h"

namespace webcl::compute {

StrayRecord::StrayRecord(Driver& driver, cl_context context, Receive receive)
    : receive_(std::move(receive)) {
  message::Stray none{};
  memory_ = driver.create(driver.clCreateBuffer, context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR,
                          sizeof none, &none);
}

void StrayRecord::collect(Queue& queue) const {
  const auto stray = std::make_shared<message::Stray>();
  const Ref<Command> read =
      makeCommand(CL_COMMAND_READ_BUFFER, [memory = memory_, stray](const Submission& submit) {
        submit(submit.driver.clEnqueueReadBuffer, memory.get(), CL_FALSE, 0, sizeof *stray,
               stray.get());
      });
  read->hostMemory = stray;
  read->interest = Command::Interest::Certain;
  // On an out-of-order queue only a barrier puts one command after another that has no event.
  if ((queue.properties() & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) != 0) queue.enqueueBarrier();
  queue.enqueue(read, std::nullopt, nullptr);
  queue.runtime().completions().observe(read, [stray, receive = receive_] {
    if (stray->taken != 0) receive(*stray);
  });
}

BoundsReport describeStray(const message::Stray& stray, const message::Translation& translation,
                           const Signature& kernel, const std::optional<SourceOrigin>& origin) {
  BoundsReport report;
  report.kernel = kernel.name;
  std::copy(std::begin(stray.workItem), std::end(stray.workItem), report.workItem.begin());
  if (const auto access = translation.accesses.find(stray.site);
      access != translation.accesses.end()) {
    const message::Place place = placeWithin(origin, access->second.place);
    report.file = place.file;
    report.line = static_cast<int>(place.line);
    report.column = static_cast<int>(place.column);
    report.writes = access->second.writes;
  }
  const auto found = kernel.objects.find(stray.object);
  const message::ObjectInfo object = found != kernel.objects.end()
                                         ? found->second
                                         : message::ObjectInfo{"a null or made-up pointer", 1};
  const auto unit = static_cast<int64_t>(object.elementSize);
  report.object = object.description;
  if (const int64_t rest = (stray.offset % unit + unit) % unit; rest != 0) {
    report.object += base::concat(" (at byte ", stray.offset, ")");
  }
  report.index = stray.offset / unit - (stray.offset % unit < 0 ? 1 : 0);
  report.length = stray.length / object.elementSize;
  return report;
}

}  // namespace webcl::compute
