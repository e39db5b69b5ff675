// A layer for the OpenCL loader. It writes what reaches the driver to the file LAYER_LOG. With
// LAYER_GPU it passes a CPU off as a discrete GPU, and with LAYER_REFUSE=N it refuses the Nth of
// the launches that a second thread makes.

#include <CL/cl_layer.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static struct _cl_icd_dispatch ours;
static const struct _cl_icd_dispatch* driver;
static int logFile = -1;

static cl_int getDeviceInfo(cl_device_id device, cl_device_info name, size_t room, void* value,
                            size_t* size) {
  const cl_int status = driver->clGetDeviceInfo(device, name, room, value, size);
  if (value != NULL && name == CL_DEVICE_TYPE) *(cl_device_type*)value = CL_DEVICE_TYPE_GPU;
  if (value != NULL && name == CL_DEVICE_HOST_UNIFIED_MEMORY) *(cl_bool*)value = CL_FALSE;
  return status;
}

static cl_int launch(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                     const size_t* offset, const size_t* global, const size_t* local,
                     cl_uint waitCount, const cl_event* waits, cl_event* event) {
  static atomic_long fedLaunches;
  const int isFed = gettid() != getpid();
  const char* refused = getenv("LAYER_REFUSE");
  if (refused != NULL && isFed && ++fedLaunches == strtol(refused, NULL, 10)) {
    return CL_OUT_OF_RESOURCES;
  }
  dprintf(logFile, "launch %zux%zu waits=%u event=%d fed=%d\n", local != NULL ? local[0] : 0,
          local != NULL && dimensions > 1 ? local[1] : 1, waitCount, event != NULL, isFed);
  return driver->clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global, local, waitCount,
                                        waits, event);
}

static cl_int setArgument(cl_kernel kernel, cl_uint index, size_t size, const void* value) {
  dprintf(logFile, "argument %u\n", index);
  return driver->clSetKernelArg(kernel, index, size, value);
}

static cl_int flush(cl_command_queue queue) {
  dprintf(logFile, "flush\n");
  return driver->clFlush(queue);
}

static cl_int readBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset,
                         size_t size, void* host, cl_uint waitCount, const cl_event* waits,
                         cl_event* event) {
  dprintf(logFile, "read %zu\n", size);
  return driver->clEnqueueReadBuffer(queue, buffer, blocking, offset, size, host, waitCount, waits,
                                     event);
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
// The loader asks only for the version.
cl_int clGetLayerInfo(cl_layer_info name, size_t room, void* value, size_t* size) {
  if (name != CL_LAYER_API_VERSION || room < sizeof(cl_layer_api_version)) return CL_INVALID_VALUE;
  *(cl_layer_api_version*)value = CL_LAYER_API_VERSION_100;
  if (size != NULL) *size = sizeof(cl_layer_api_version);
  return CL_SUCCESS;
}

cl_int clInitLayer(cl_uint count, const struct _cl_icd_dispatch* target, cl_uint* ourCount,
                   const struct _cl_icd_dispatch** ourTable) {
  driver = target;
  const char* path = getenv("LAYER_LOG");
  if (path != NULL) logFile = open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
  if (getenv("LAYER_GPU") != NULL) ours.clGetDeviceInfo = getDeviceInfo;
  ours.clEnqueueNDRangeKernel = launch;
  ours.clSetKernelArg = setArgument;
  ours.clFlush = flush;
  ours.clEnqueueReadBuffer = readBuffer;
  const cl_uint known = sizeof ours / sizeof(void*);
  *ourCount = count < known ? count : known;
  *ourTable = &ours;
  return CL_SUCCESS;
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
