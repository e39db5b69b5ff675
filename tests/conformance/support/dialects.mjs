// What the tests of the old spellings share.

export const SOURCE = `
  kernel void scale(global const float* in, global float* out, float by, uint count) {
    if (get_global_id(0) < count) out[get_global_id(0)] = in[get_global_id(0)] * by;
  }
  kernel void reverse(global float* data, local float* group) {
    size_t at = get_local_id(0);
    group[at] = data[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    data[get_global_id(0)] = group[get_local_size(0) - 1 - at];
  }`;

export const COUNT = 8;
export const BYTES = COUNT * 4;
export const input = () => Float32Array.from({ length: COUNT }, (_, index) => index + 0.5);
export const scaled = (by) => input().map((value) => value * by);
