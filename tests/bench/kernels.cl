// Eight kinds of kernel, each written as one would with no thought of guards.

kernel void stencil(global const float* in, global float* out, int n) {
  int x = get_global_id(0), y = get_global_id(1), cell = y * n + x;
  if (x == 0 || y == 0 || x == n - 1 || y == n - 1) return;
  out[cell] = 0.2f * (in[cell] + in[cell - 1] + in[cell + 1] + in[cell - n] + in[cell + n]);
}

kernel void saxpy(global const float* x, global float* y, int n) {
  int i = get_global_id(0);
  if (i < n) y[i] = 0.5f * y[i] + x[i];
}

#define TILE 16
kernel void product(global const float* a, global float* c, global const float* b, int n) {
  local float left[TILE][TILE], right[TILE][TILE];
  int x = get_local_id(0), y = get_local_id(1), column = get_global_id(0), row = get_global_id(1);
  float sum = 0;
  for (int start = 0; start < n; start += TILE) {
    left[y][x] = a[row * n + start + x];
    right[y][x] = b[(start + y) * n + column];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int k = 0; k < TILE; k++) sum += left[y][k] * right[k][x];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  c[row * n + column] = sum;
}

kernel void reduction(global const float* in, global float* sums, local float* scratch, int n) {
  int own = get_local_id(0);
  float sum = 0;
  for (int i = get_global_id(0); i < n; i += get_global_size(0)) sum += in[i];
  scratch[own] = sum;
  for (int width = get_local_size(0) / 2; width > 0; width >>= 1) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (own < width) scratch[own] += scratch[own + width];
  }
  if (own == 0) sums[get_group_id(0)] = scratch[0];
}

kernel void histogram(global const float* in, global uint* totals, int n) {
  local uint bins[256];
  bins[get_local_id(0)] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int i = get_global_id(0); i < n; i += get_global_size(0)) atomic_inc(&bins[(int)(in[i] * 255)]);
  barrier(CLK_LOCAL_MEM_FENCE);
  atomic_add(&totals[get_local_id(0)], bins[get_local_id(0)]);
}

kernel void nbody(global const float4* bodies, global float4* forces, int n) {
  float4 own = bodies[get_global_id(0)], force = 0;
  for (int other = 0; other < n; other++) {
    float4 body = bodies[other], apart = body - own;
    float inverse = rsqrt(apart.x * apart.x + apart.y * apart.y + apart.z * apart.z + 0.01f);
    force += body.w * inverse * inverse * inverse * apart;
  }
  forces[get_global_id(0)] = force;
}

kernel void gather(global const float* in, global float* out, global const int* indices, int n) {
  int i = get_global_id(0);
  if (i < n) out[i] = in[indices[i]];
}

typedef struct { float4 centre, colour; } Sphere;
typedef struct { float3 origin, direction; } Ray;

float nextRandom(uint* state) {
  *state = *state * 1664525 + 1013904223;
  return (*state >> 8) * 0x1p-24f;
}

float distanceTo(global const Sphere* sphere, const Ray* ray) {
  float3 apart = sphere->centre.xyz - ray->origin;
  float along = dot(apart, ray->direction), radius = 0.3f * sphere->centre.w;
  float square = along * along - dot(apart, apart) + radius * radius;
  return square < 0 ? 0 : along - sqrt(square);
}

bool findHit(global const Sphere* spheres, int count, const Ray* ray, float* nearest, int* hit) {
  *nearest = MAXFLOAT;
  for (int i = 0; i < count; i++) {
    float distance = distanceTo(&spheres[i], ray);
    if (distance > 1e-3f && distance < *nearest) *nearest = distance, *hit = i;
  }
  return *nearest < MAXFLOAT;
}

kernel void paths(global const Sphere* spheres, global float4* picture, int count) {
  int x = get_global_id(0), y = get_global_id(1), side = get_global_size(0), hit;
  uint state = y * side + x;
  Ray ray = {(float3)(0.5f, 0.5f, -1), normalize((float3)(x - side / 2, y - side / 2, side))};
  float4 light = 1;
  float distance;
  for (int bounce = 0; bounce < 6 && findHit(spheres, count, &ray, &distance, &hit); bounce++) {
    global const Sphere* sphere = &spheres[hit];
    light *= sphere->colour;
    ray.origin += distance * ray.direction;
    float3 jitter;
    jitter.x = nextRandom(&state), jitter.y = nextRandom(&state), jitter.z = nextRandom(&state);
    ray.direction = normalize(normalize(ray.origin - sphere->centre.xyz) + jitter - 0.5f);
  }
  picture[y * side + x] = light;
}
