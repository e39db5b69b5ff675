// One Jacobi step on an n x n grid that has a spare row above it and below it.
kernel void relax(global const float* now, global const float* charge, global float* next, int n) {
  int cell = (get_global_id(1) + 1) * n + get_global_id(0);
  next[cell] = 0.25f * (now[cell - 1] + now[cell + 1] + now[cell - n] + now[cell + n] - charge[cell]);
}

// The bandwidth floor: it reads two grids and writes a third, as `relax` does.
kernel void stream(global const float4* now, global float4* next, global const float4* charge) {
  size_t cells = get_global_id(0);
  next[cells] = now[cells] - charge[cells];
}
