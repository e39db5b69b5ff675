// What C leaves undefined, or to chance: fresh memory, division, and barriers that not all reach.

import { assert } from "webcl/test";
import { hostileKernels } from "./support/canaries.mjs";
import { assertRefused, lenientTest as test } from "./support/checks.mjs";
import { Bench, device, lazy } from "./support/fixtures.mjs";

const INT_MIN = -(2 ** 31);
const deviceType = device.getInfo(WebCL.DEVICE_TYPE);

hostileKernels(
  `typedef struct { char c; int i; } Padded;
  typedef union { char c; int4 v; } Either;
  int dirty(int x) { volatile int p[64]; for (int i = 0; i < 64; i++) p[i] = x; return p[x & 63]; }
  int fresh(int k) { int p[64], s = 0; for (int i = 0; i < 64; i++) s |= p[(i + k) & 63]; return s; }
  int silent(int x) { if (x > 0) return x; }`,
  {
    "fresh private scalars": [
      "int x; float f; int4 v; out[0] = x; out[1] = f; out[2] = v.w;",
      [0, 0, 0],
    ],
    "a fresh array on a used stack": ["out[0] = dirty(m); out[1] = fresh(n);", [-1, 0]],
    "a variable is fresh in each turn": [
      "for (int i = 0; i < 3; i++) { int x; out[i] = x; x = n; }",
      [0, 0, 0],
    ],
    "a declaration that a jump passes": [
      "switch (m) { int x; case -1: out[0] = x; } goto end; int y = 5; end: out[1] = y;",
      [0, 0],
    ],
    "a variable in its own initializer": [
      "int x = x + 1; int p[2] = {p[1], p[0]}; out[0] = x; out[1] = p[0];",
      [1, 0],
    ],
    "a function that returns nothing": ["out[0] = silent(m);", [0]],
    "a struct's padding": ["dirty(m); Padded s = {1, 2}; *(global Padded*)out = s;", [1, 2]],
    "the rest of a union": ["dirty(m); Either u = {1}; *(global Either*)out = u;", [1, 0, 0, 0]],
    "the fourth lane of a vector of three": [
      "int3 v = ((global int4*)a)->xyz; *(global int3*)out = v; vstore4(as_int4(v), 1, out); out[8] = v.hi.y;",
      [1, 2, 3, 0, 1, 2, 3, 0, 0],
    ],
    "writes to the fourth lane of a vector of three": [
      "int3 v = 1; v.hi = (int2)(5, 6); v.odd += (int2)(7, 8); out[0] = v.hi++.x; v.hi.yx *= (int2)(m, 2);" +
        "global int3* p = (global int3*)a; p->hi.x = 9; p[n].odd = n; vstore3(v, 0, out + 1); out[4] = v.hi.y;",
      [5, 1, 8, 12, 0],
      { a: { 2: 9 } },
    ],
    "NAN as a constant": [
      "constant float table[] = {1, NAN}; const float own = NAN;" +
        "out[0] = isnan(table[m + 2]); out[1] = isnan(table[m + 3]); out[2] = isnan(own);",
      [1, 0, 1],
    ],
    "the function's name": [
      "out[0] = __func__[0] != 0; out[1] = __func__[sizeof __func__ + n]; out[2] = __func__[m];",
      [1, 0, 0],
    ],
    "local memory, to be left dirty": [
      "local int p[16]; for (int i = 0; i < n; i++) p[i] = l[i] = m; out[0] = p[n + m];",
      [-1],
    ],
    "fresh local memory": [
      "local int p[16]; local char odd[3]; int s = odd[m + 3]; for (int i = 0; i < n; i++) s |= p[i] | l[i];" +
        "out[get_local_id(0)] = s;",
      [0, 0, 0, 0],
      { items: 4 },
    ],
    "division by zero": [
      "int z = m + 1; out[0] = n / z; out[1] = n % z; out[2] = 7u / z; out[3] = 7L % z; a[0] /= z;",
      [0, 0, 0, 0],
      { a: { 0: 0 } },
    ],
    "division by a constant zero": ["out[0] = n / 0; out[1] = n % 0;", [0, 0]],
    "the least integer over -1": [
      "int least = INT_MIN + m + 1; out[0] = least / m; out[1] = least % m; out[2] = least / -1; out[3] = (LONG_MIN / m) >> 32;",
      [INT_MIN, 0, INT_MIN, INT_MIN],
    ],
    "division of vectors": [
      "vstore4((int4)(INT_MIN, 6, 6, -7) / (int4)(m, m + 1, 2, 2), 0, out); out[4] = ((uchar3)9 % (uchar3)(m + 1)).z;",
      [INT_MIN, 0, 3, -3, 0],
    ],
    "literals that are long long": [
      "ulong x = n * 6364136223846793005ULL; out[0] = x >> 32; out[1] = (1LL << 40) >> 39;",
      [Number(BigInt.asIntN(32, (16n * 6364136223846793005n) >> 32n)), 2],
    ],
    "a compound literal is a copy": ["int x = 1; *&(int){x} = 5; out[0] = x;", [1]],
    "shifts beyond the width": ["out[0] = 1 << (2 * n + 1); out[1] = 8 >> m;", [2, 0]],
    "casts of floats that do not fit": [
      "float f = n * 1e30f; out[0] = f; out[1] = -f; out[2] = (uint)-f; out[3] = convert_int_sat(0x1p31f);" +
        "vstore2(convert_int2_rte((float2)(f - f * f / f, 2.5f)), 2, out);",
      [2 ** 31 - 1, INT_MIN, 0, 2 ** 31 - 1, INT_MIN, 2],
    ],
    "casts of floats to small integers": [
      "float f = 2.5f * m; out[0] = (uchar)f; out[1] = (ushort)f; out[2] = (char)f; out[3] = (uchar)(-120 * f);",
      deviceType & WebCL.DEVICE_TYPE_CPU ? [254, 65534, -2, 44] : [0, 0, -2, 44],
    ],
  },
);

const bench = lazy(() => new Bench());
const isCpu = deviceType === WebCL.DEVICE_TYPE_CPU;

// What such a kernel computes is undefined. On a GPU it may also hang.
if (isCpu) {
  const stray = "a[n + get_local_id(0)] = 9; b[m] = 9;";
  hostileKernels("void meet() { barrier(CLK_LOCAL_MEM_FENCE); }", {
    "a barrier in one branch": [`if (get_local_id(0) % 2) meet(); ${stray}`, [], { items: 4 }],
    "a barrier after a return": [
      `if (get_local_id(0) > 1) return; int i = n * 99999; meet(); a[i] = 9;`,
      [],
      { items: 4 },
    ],
    "a barrier after the return of the surplus work-items": [
      "if (get_local_id(0) > 2) return; int i = get_local_id(0) + 13; meet(); a[i] = i;",
      [],
      { a: { 13: 13, 14: 14, 15: 15 }, items: 4 },
    ],
    "a barrier after a return within a loop": [
      "int i = n + get_local_id(0); for (int k = 0; k < n; k++) if (i - k == 18) return; meet(); a[i] = 9;",
      [],
      { items: 4 },
    ],
    "a barrier in a loop of uneven length": [
      `for (int i = 0; i < 3 - get_local_id(0); i++) { global int* p = a + n + i; meet(); *p = 9; }`,
      [],
      { items: 4 },
    ],
    "a barrier that would lend another item's test": [
      "int i = get_local_id(0) * 32; if (i < n) { meet(); out[get_local_id(0)] = a[i]; }",
      [1, 0, 0, 0],
      { items: 4 },
    ],
    "a barrier in a branch, after which PoCL 3.1 takes the other": [
      "int i = get_local_id(0); if (n > 3) { meet(); if (i > 2) return; } else a[n + i] = 9; b[i] = 101 + i;",
      [],
      { items: 8 },
    ],
    "a branch after a barrier in a branch": [
      "int i = get_local_id(0); if (n > 3) { l[i] = i; meet(); if (i < 2) out[i] = l[3 - i]; } if (i < 2) out[i + 2] = 1;",
      [3, 2, 1, 1],
      { items: 4 },
    ],
    "a barrier behind a break": [
      `for (int i = 0; i < 4; i++) { if (a[get_local_id(0)] == 2) break; meet(); } ${stray}`,
      [],
      { items: 4 },
    ],
  });

  test("only a jump forward and outward may share a function with a barrier", () => {
    const build = (body) =>
      bench().program(`kernel void k(int n) { ${body.replaceAll("B", "barrier(1);")} }`);
    build("while (n--) { B if (n == 3) goto end; } end: B");
    for (const body of [
      "if (n) goto in; while (n--) { B in: B }",
      "B if (n) goto b; a: n--; b: if (n--) goto a;",
      "local int l[1]; switch (n) { case 0: do { l[0]++; case 1:; } while (n--); }",
      "top: B if (n--) goto top;",
      "switch (n) { case 0: while (n--) { B case 1: B } }",
    ]) {
      assert(assertRefused(() => build(body), "BUILD_PROGRAM_FAILURE").message.includes("jump"));
    }
  });
}

test("a barrier that depends on the work-item's id earns a warning", () => {
  const program = bench().program(
    "kernel void k() {\nif (get_local_id(0)) barrier(CLK_LOCAL_MEM_FENCE); }",
  );
  assert(/:2:\d+: warning: .*barriers/.test(program.getBuildInfo(device, WebCL.PROGRAM_BUILD_LOG)));
});

test("a launch whose private memory would not fit is refused", () => {
  const source = "kernel void k(global int* a) { int p[1 << 26]; p[a[0]] = 1; a[0] = p[a[1]]; }";
  const kernel = bench().program(source).createKernel("k");
  assert(kernel.getWorkGroupInfo(device, WebCL.KERNEL_PRIVATE_MEM_SIZE) >= 4 << 26);
  const error = assertRefused(
    () => bench().launch(kernel, [bench().buffer(8)]),
    "OUT_OF_RESOURCES",
  );
  assert(error.message.includes("private memory"));
});

test("tests that one launch proved needless come back for another", () => {
  const source = "kernel void k(global int* a, int from) { a[get_global_id(0) + from] = 1; }";
  const kernel = bench().program(source).createKernel("k");
  const words = device.getInfo(WebCL.DEVICE_MEM_BASE_ADDR_ALIGN) / 32;
  for (const [length, from, items] of [
    [4, 0, 4],
    [3, 0, 4],
    [4, 1, 4],
    [4, -1, 2],
    [4, 0, 5],
    [4, 2, 2],
  ]) {
    const whole = bench().buffer(12 * words);
    const part = whole.createSubBuffer(WebCL.MEM_READ_WRITE, 4 * words, 4 * length);
    bench().launch(kernel, [part, Int32Array.of(from)], [items]);
    const expected = new Int32Array(3 * words).fill(
      1,
      words + Math.max(from, 0),
      words + Math.min(from + items, length),
    );
    assert.deepEqual(bench().read(whole, Int32Array), expected);
  }
});

test("an image is not read or written outside itself", () => {
  const source = `constant sampler_t none = CLK_ADDRESS_NONE, wrap = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_REPEAT | CLK_FILTER_LINEAR;
    kernel void k(read_only image2d_t from, write_only image2d_t to, global float4* out, int far) {
      out[0] = read_imagef(from, (int2)(far, 0)) + read_imagef(from, none, (int2)(-far, far));
      out[1] = read_imagef(from, wrap, (float2)(NAN, INFINITY));
      write_imagef(to, (int2)(far, far), 1);
      write_imagef(to, (int2)(2, 0), 1);
      write_imagef(to, (int2)(-1, 1), 1);
    }`;
  const shape = { width: 2, height: 2 };
  const [from, to] = [bench().image(shape, new Uint8Array(16).fill(255)), bench().image(shape)];
  const out = bench().buffer(32);
  bench().launch(bench().program(source).createKernel("k"), [from, to, out, Int32Array.of(1e9)]);
  assert.deepEqual(bench().read(out, Float32Array), Float32Array.of(0, 0, 0, 0, 1, 1, 1, 1));
  assert.deepEqual(bench().readImage(to), new Uint8Array(16));
});
