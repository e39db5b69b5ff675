#pragma once

#include <CL/cl.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// Exits on an error, as all of these do.
void check(cl_int status);
// The first with this name.
cl_device_id findDevice(const char* wanted);

// The baseline: relaxation.js in C.
struct Relaxation;
struct Relaxation* prepareRelaxation(const char* deviceName, const char* source, int size);
// `launches` is even.
void relax(struct Relaxation* grid, int launches);
// With no events, no flushes, and wide groups.
void relaxByHand(struct Relaxation* grid, int launches);
// Moves the same bytes with no stencil.
void streamGrids(struct Relaxation* grid, int launches);
// To show that both loops give the same bits.
uint32_t hashRelaxation(struct Relaxation* grid);
void releaseRelaxation(struct Relaxation* grid);

#ifdef __cplusplus
}
#endif
