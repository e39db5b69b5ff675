#include "relaxation.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { kNow, kNext, kCharge, kGridCount, kMaxListed = 16, kHandGroup = 256 };

struct Relaxation {
  cl_context context;
  cl_command_queue queue;
  cl_program program;
  cl_kernel kernel;
  cl_kernel stream;
  cl_mem grids[kGridCount];
  size_t size;
};

void check(cl_int status) {
  if (status == CL_SUCCESS) return;
  fprintf(stderr, "the C baseline failed with error %d\n", status);
  exit(1);
}

cl_device_id findDevice(const char* wanted) {
  cl_platform_id platforms[kMaxListed];
  cl_uint platformCount = 0;
  check(clGetPlatformIDs(kMaxListed, platforms, &platformCount));
  for (cl_uint platform = 0; platform < platformCount && platform < kMaxListed; ++platform) {
    cl_device_id devices[kMaxListed];
    cl_uint count = 0;
    clGetDeviceIDs(platforms[platform], CL_DEVICE_TYPE_ALL, kMaxListed, devices, &count);
    for (cl_uint device = 0; device < count && device < kMaxListed; ++device) {
      char name[256] = "";
      clGetDeviceInfo(devices[device], CL_DEVICE_NAME, sizeof name, name, NULL);
      if (strcmp(name, wanted) == 0) return devices[device];
    }
  }
  check(CL_DEVICE_NOT_FOUND);
  return NULL;
}

struct Relaxation* prepareRelaxation(const char* deviceName, const char* source, int size) {
  const size_t cells = (size_t)size * (size + 2);
  struct Relaxation* grid = calloc(1, sizeof *grid);
  float* values = malloc(cells * sizeof *values);
  check(grid != NULL && values != NULL ? CL_SUCCESS : CL_OUT_OF_HOST_MEMORY);
  cl_device_id device = findDevice(deviceName);
  cl_int status = CL_SUCCESS;
  grid->size = size;
  grid->context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
  check(status);
  grid->queue = clCreateCommandQueue(grid->context, device, 0, &status);
  check(status);
  grid->program = clCreateProgramWithSource(grid->context, 1, &source, NULL, &status);
  check(status);
  check(clBuildProgram(grid->program, 1, &device, "", NULL, NULL));
  grid->kernel = clCreateKernel(grid->program, "relax", &status);
  check(status);
  grid->stream = clCreateKernel(grid->program, "stream", &status);
  check(status);

  for (size_t cell = 0; cell < cells; ++cell) values[cell] = (float)(cell % 251);
  for (int index = 0; index < kGridCount; ++index) {
    grid->grids[index] = clCreateBuffer(grid->context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR,
                                        cells * sizeof *values, values, &status);
    check(status);
  }
  free(values);
  check(clSetKernelArg(grid->kernel, 1, sizeof(cl_mem), (void*)&grid->grids[kCharge]));
  check(clSetKernelArg(grid->kernel, 3, sizeof size, &size));
  for (int index = 0; index < kGridCount; ++index) {
    check(clSetKernelArg(grid->stream, index, sizeof(cl_mem), (void*)&grid->grids[index]));
  }
  return grid;
}

static void swapGrids(struct Relaxation* grid, int launch) {
  check(clSetKernelArg(grid->kernel, 0, sizeof(cl_mem), (void*)&grid->grids[launch % 2]));
  check(clSetKernelArg(grid->kernel, 2, sizeof(cl_mem), (void*)&grid->grids[1 - launch % 2]));
}

void relax(struct Relaxation* grid, int launches) {
  const size_t global[] = {grid->size, grid->size};
  const size_t local[] = {8, 8};
  cl_event last = NULL;
  check(clEnqueueMarkerWithWaitList(grid->queue, 0, NULL, &last));
  for (int launch = 0; launch < launches; ++launch) {
    cl_event event = NULL;
    swapGrids(grid, launch);
    check(clEnqueueNDRangeKernel(grid->queue, grid->kernel, 2, NULL, global, local, 1, &last,
                                 &event));
    check(clFlush(grid->queue));
    clReleaseEvent(last);
    last = event;
  }
  check(clFinish(grid->queue));
  clReleaseEvent(last);
}

void relaxByHand(struct Relaxation* grid, int launches) {
  const size_t global[] = {grid->size, grid->size};
  const size_t width = grid->size < kHandGroup ? grid->size : kHandGroup;
  const size_t local[] = {width, kHandGroup / width};
  for (int launch = 0; launch < launches; ++launch) {
    swapGrids(grid, launch);
    check(clEnqueueNDRangeKernel(grid->queue, grid->kernel, 2, NULL, global, local, 0, NULL, NULL));
  }
  check(clFinish(grid->queue));
}

void streamGrids(struct Relaxation* grid, int launches) {
  const size_t global = grid->size * grid->size / 4;
  const size_t local = kHandGroup;
  for (int launch = 0; launch < launches; ++launch) {
    check(
        clEnqueueNDRangeKernel(grid->queue, grid->stream, 1, NULL, &global, &local, 0, NULL, NULL));
  }
  check(clFinish(grid->queue));
}

uint32_t hashRelaxation(struct Relaxation* grid) {
  const size_t cells = grid->size * (grid->size + 2);
  uint32_t* bits = malloc(cells * sizeof *bits);
  check(clEnqueueReadBuffer(grid->queue, grid->grids[kNow], CL_TRUE, 0, cells * sizeof *bits, bits,
                            0, NULL, NULL));
  uint32_t hash = 0;
  for (size_t cell = 0; cell < cells; ++cell) hash = 31 * hash + bits[cell];
  free(bits);
  return hash;
}

void releaseRelaxation(struct Relaxation* grid) {
  for (int index = 0; index < kGridCount; ++index) clReleaseMemObject(grid->grids[index]);
  clReleaseKernel(grid->kernel);
  clReleaseKernel(grid->stream);
  clReleaseProgram(grid->program);
  clReleaseCommandQueue(grid->queue);
  clReleaseContext(grid->context);
  free(grid);
}
