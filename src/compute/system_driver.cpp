#include "compute/system_driver.h"

#include <dlfcn.h>
#include <pthread.h>

#include <algorithm>
#include <thread>

#include "compute/signal_guard.h"

namespace webcl::compute {
namespace {

// PoCL keeps the private memory of a whole work-group on its thread's stack, and crashes when that
// is full. Only the pages that a kernel touches cost anything.
constexpr size_t kDriverStackSize = size_t{512} << 20;

// The least that a thread gets by default.
constexpr size_t kUsualStackSize = 2 << 20;
std::atomic<size_t> knownStackSize = kUsualStackSize;

// Enlarges the stacks of the threads that start during its life.
class LargeStacks {
 public:
  LargeStacks() {
    pthread_getattr_default_np(&attributes_);
    pthread_attr_getstacksize(&attributes_, &usualSize_);
    setSize(std::max(usualSize_, kDriverStackSize));
  }
  LargeStacks(const LargeStacks&) = delete;
  LargeStacks& operator=(const LargeStacks&) = delete;
  ~LargeStacks() {
    setSize(usualSize_);
    pthread_attr_destroy(&attributes_);
  }

 private:
  void setSize(size_t size) {
    pthread_attr_setstacksize(&attributes_, size);
    pthread_setattr_default_np(&attributes_);
  }

  pthread_attr_t attributes_{};
  size_t usualSize_ = 0;
};

template <class Function>
bool resolve(void* library, Entry<Function>& entry) {
  entry.function = reinterpret_cast<Function*>(dlsym(library, entry.name));
  return entry.function != nullptr;
}

void load(Driver& driver) {
  const SignalGuard signals;
  const LargeStacks stacks;
  // If the application has used PoCL before us, its threads are running already.
  if (dlopen("libpocl.so.2", RTLD_LAZY | RTLD_NOLOAD) == nullptr) knownStackSize = kDriverStackSize;
  void* library = dlopen("libOpenCL.so.1", RTLD_NOW | RTLD_LOCAL);
  if (library == nullptr) return;
  bool complete = true;
#define WEBCL_RESOLVE(function) complete &= resolve(library, driver.function);
  WEBCL_DRIVER_FUNCTIONS(WEBCL_RESOLVE)
#undef WEBCL_RESOLVE
  if (!complete) driver.clGetPlatformIDs.function = nullptr;
  // Drivers start their threads and take their signals when devices are first listed.
  for (cl_platform_id platform : driver.platforms()) driver.devices(platform);
}

}  // namespace

Driver& systemDriver() {
  static Driver* const driver = [] {
    auto* loading = new Driver();
    std::thread(load, std::ref(*loading)).join();
    return loading;
  }();
  return *driver;
}

size_t driverStackSize() {
  return knownStackSize;
}

}  // namespace webcl::compute
