// Transfers against the best that C does with an array in ordinary memory: a copy straight into a
// CPU's buffer, or through a GPU's pinned memory, in whichever of several manners is fastest.

#include <array>
#include <atomic>
#include <bit>
#include <cstdio>
#include <cstring>
#include <thread>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

#include "bench.h"
#include "relaxation.h"
#include "scripted.h"

namespace webcl::bench {
namespace {

constexpr size_t kMiB = 1 << 20;
constexpr size_t kLargest = 128 * kMiB;
constexpr size_t kSlots = 4;
constexpr int kRounds = 9;

struct Manner {
  unsigned threads;
  bool streams;
  size_t chunk;
};

// Threads that spin, and copy an equal share each.
class Team {
 public:
  explicit Team(const Manner& manner) : manner_(manner) {
    for (unsigned member = 1; member < manner.threads; ++member) {
      helpers_.emplace_back([this, member](const std::stop_token& stop) {
        for (uint64_t done = 0; !stop.stop_requested();) {
          if (jobs_ == done) continue;
          copyShare(member);
          ++done;
        }
      });
    }
  }

  void copy(char* target, const char* source, size_t size) {
    target_ = target;
    source_ = source;
    share_ = size / manner_.threads;
    busy_ = manner_.threads;
    ++jobs_;
    copyShare(0);
    while (busy_ > 0) {
    }
  }

 private:
  void copyShare(unsigned member) {
    char* target = target_ + member * share_;
    const char* source = source_ + member * share_;
    size_t done = 0;
#ifdef __SSE2__
    for (; manner_.streams && done < share_; done += sizeof(__m128i)) {
      _mm_stream_si128(reinterpret_cast<__m128i*>(target + done),
                       _mm_loadu_si128(reinterpret_cast<const __m128i*>(source + done)));
    }
    _mm_sfence();
#endif
    std::memcpy(target + done, source + done, share_ - done);
    --busy_;
  }

  Manner manner_;
  char* target_ = nullptr;
  const char* source_ = nullptr;
  size_t share_ = 0;
  std::atomic<uint64_t> jobs_ = 0;
  std::atomic<unsigned> busy_ = 0;
  std::vector<std::jthread> helpers_;
};

class Baseline {
 public:
  explicit Baseline(const tools::DeviceSummary& summary) : onCpu_(summary.type == "cpu") {
    cl_device_id device = findDevice(summary.name.c_str());
    context_ = clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr);
    queue_ = clCreateCommandQueue(context_, device, 0, nullptr);
    buffer_ = clCreateBuffer(context_, CL_MEM_READ_WRITE, kLargest, nullptr, nullptr);
    pinned_ = clCreateBuffer(context_, CL_MEM_ALLOC_HOST_PTR, kLargest, nullptr, nullptr);
    cl_int status = CL_SUCCESS;
    mapped_ =
        static_cast<char*>(clEnqueueMapBuffer(queue_, pinned_, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE,
                                              0, kLargest, 0, nullptr, nullptr, &status));
    check(status);
    std::memset(mapped_, 1, kLargest);
    plain(false, kLargest, 1);
  }
  Baseline(const Baseline&) = delete;
  Baseline& operator=(const Baseline&) = delete;
  ~Baseline() {
    clEnqueueUnmapMemObject(queue_, pinned_, mapped_, 0, nullptr, nullptr);
    clFinish(queue_);
    clReleaseMemObject(pinned_);
    clReleaseMemObject(buffer_);
    clReleaseCommandQueue(queue_);
    clReleaseContext(context_);
  }

  std::vector<Manner> manners(size_t size) const {
    std::vector<Manner> all;
    for (const unsigned threads :
         {1U, std::bit_floor(std::min(std::thread::hardware_concurrency(), 8U))}) {
      for (const size_t chunk : {kMiB / 2, kMiB, 4 * kMiB}) {
        if (chunk > size || (onCpu_ && chunk != kMiB)) continue;
        all.insert(all.end(), {{threads, false, chunk}, {threads, true, chunk}});
      }
    }
    return all;
  }

  void plain(bool reads, size_t size, int times) {
    while (times-- > 0) await(start(reads, 0, size, array_.data()));
  }

  // The limit of the bus, for a program whose data lies in pinned memory to begin with.
  void fromPinned(bool reads, size_t size, int times) {
    while (times-- > 0) await(start(reads, 0, size, mapped_));
  }

  void byHand(bool reads, size_t size, int times, const Manner& manner) {
    Team team(manner);
    while (times-- > 0) {
      if (onCpu_) {
        team.copy(reads ? array_.data() : mapped_, reads ? mapped_ : array_.data(), size);
      } else {
        stage(reads, size / manner.chunk, manner.chunk, team);
      }
    }
  }

 private:
  cl_event start(bool reads, size_t offset, size_t size, char* host) {
    cl_event event = nullptr;
    check(reads ? clEnqueueReadBuffer(queue_, buffer_, CL_FALSE, offset, size, host, 0, nullptr,
                                      &event)
                : clEnqueueWriteBuffer(queue_, buffer_, CL_FALSE, offset, size, host, 0, nullptr,
                                       &event));
    check(clFlush(queue_));
    return event;
  }

  static void await(cl_event event) {
    check(clWaitForEvents(1, &event));
    clReleaseEvent(event);
  }

  // Each step ends the chunk that has a slot, and begins the next one for that slot.
  void stage(bool reads, size_t chunks, size_t chunk, Team& team) {
    std::array<cl_event, kSlots> events{};
    for (size_t step = 0; step < chunks + kSlots; ++step) {
      char* slot = mapped_ + step % kSlots * chunk;
      if (step >= kSlots) {
        await(events[step % kSlots]);
        if (reads) team.copy(&array_[(step - kSlots) * chunk], slot, chunk);
      }
      if (step >= chunks) continue;
      if (!reads) team.copy(slot, &array_[step * chunk], chunk);
      events[step % kSlots] = start(reads, step * chunk, chunk, slot);
    }
  }

  bool onCpu_;
  cl_context context_;
  cl_command_queue queue_;
  cl_mem buffer_;
  cl_mem pinned_;
  char* mapped_;
  std::vector<char> array_ = std::vector<char>(kLargest, 1);
};

void measureDirection(Scripted& script, Baseline& baseline, bool reads, size_t size) {
  const int times = static_cast<int>(std::max(2 * kLargest / size, size_t{2}));
  const auto rate = [&](double seconds) {
    return 1e-9 * times * static_cast<double>(size) / seconds;
  };
  const auto ours = [&] {
    script.run("transfer(" + std::to_string(int{reads}) + ", " + std::to_string(times) + ")");
  };
  Manner best{};
  double bestSeconds = 1e9;
  for (const Manner& manner : baseline.manners(size)) {
    const double seconds = secondsOf([&] { baseline.byHand(reads, size, times, manner); });
    if (seconds < bestSeconds) best = manner;
    bestSeconds = std::min(seconds, bestSeconds);
  }
  ours();
  const Comparison both =
      compare(kRounds, ours, [&] { baseline.byHand(reads, size, times, best); });
  std::printf("%6s %6zu %11.1f %10.1f %8.1f %8.1f %11.0f%%\n", reads ? "read" : "write",
              size / kMiB, rate(both.ours), rate(both.baseline),
              rate(secondsOf([&] { baseline.plain(reads, size, times); })),
              rate(secondsOf([&] { baseline.fromPinned(reads, size, times); })), 100 / both.ratio);
}

void measureTransfers() {
  Scripted script("tests/bench/transfers.js");
  Baseline baseline(script.device());
  std::printf("\nBlocking transfers on %s: GB/s\n", script.device().name.c_str());
  std::printf("%6s %6s %11s %10s %8s %8s %12s\n", "", "MiB", "webcl-host", "C at best", "plain C",
              "pinned", "of the best");
  for (const size_t size : {kMiB, 4 * kMiB, 16 * kMiB, kLargest}) {
    script.run("prepare(" + std::to_string(size) + ")");
    for (const bool reads : {false, true}) measureDirection(script, baseline, reads, size);
    if (std::stoi(script.run("printIntact()")) != 1) throw std::runtime_error("the data changed");
  }
}

const Benchmark kTransfers("transfers", measureTransfers);

}  // namespace
}  // namespace webcl::bench
