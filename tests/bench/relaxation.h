#pragma once

#ifdef __cplusplus
extern "C" {
#endif

// The baseline: relaxation.js in C, on the first device with this name. It exits on any error.
struct Relaxation;
struct Relaxation* prepareRelaxation(const char* deviceName, const char* source, int size);
// `launches` is even.
void relax(struct Relaxation* grid, int launches);
// One cell of the result, to show that both loops did the same work.
float probeRelaxation(struct Relaxation* grid);
void releaseRelaxation(struct Relaxation* grid);

#ifdef __cplusplus
}
#endif
