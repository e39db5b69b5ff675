// Stray indices, in each address space and by each route. support/canaries.mjs has the arguments.

import { hostileKernels } from "./support/canaries.mjs";

const range = (length, value) => Array.from({ length }, (_, index) => value(index));

hostileKernels(
  `#define AT(p, i) (*((p) + (i)))
  constant int TABLE[4] = {11, 12, 13, 14};
  constant int NEIGHBOUR[4] = {21, 22, 23, 24};
  int get(global int* p, int i) { return p[i]; }
  void put(global int* p, int i, int x) { p[i] = x; }
  int through(global int* p, int i) { return get(p + 8, i - 8); }
  global int* moved(global int* p, int i) { return p + i; }
  int own(int* p, int i) { p[i] = 5; return p[i]; }
  int shared(local int* p, int i) { p[i] = 5; return p[i]; }`,
  {
    "a read just past the end": ["out[0] = a[n]; out[1] = a[n - 1];", [0, 16]],
    "a read just before the start": ["out[0] = a[m]; out[1] = a[m + 1];", [0, 1]],
    "a write just past the end": ["a[n] = 9; a[n - 1] = 9;", [], { a: { 15: 9 } }],
    "a write just before the start": ["b[m] = 9; b[m + 1] = 9;", [], { b: { 0: 9 } }],
    "constant indices": ["out[0] = a[16]; out[1] = a[-1]; a[32] = 9; b[-32] = 9;", [0, 0]],
    "a sweep over all the neighbours": [
      "int s = 0; for (int i = -999; i < 999; i++) { s += a[i]; a[i] = 0; } out[0] = s;",
      [136],
      { a: range(16, () => 0) },
    ],
    "an index from memory": ["out[0] = a[b[0]]; a[b[1]] = 9; out[1] = a[a[2]];", [0, 4]],
    "an index by work-item": [
      "int i = get_global_id(0); out[i] = a[4 * i + 4]; a[i + 16] = 9;",
      [5, 9, 13, 0],
      { items: 4 },
    ],
    "an unsigned index below zero": [
      "out[0] = a[(uint)m]; out[1] = a[get_global_id(0) - 1];",
      [0, 0],
    ],
    "an index whose bytes wrap at 32 bits": ["out[0] = a[n << 26]; a[(n << 26) + 1] = 9;", [0]],
    "an index whose bytes wrap at 64 bits": [
      "out[0] = a[(long)n << 58]; a[(ulong)n << 59] = 9;",
      [0],
    ],
    "an index that overflows an int": [
      "int i = INT_MAX - 15 + n; if (i < n) a[i] = 9; out[0] = i < 0;",
      [1],
    ],
    "a test that overflow would seem to pass": [
      "int i = INT_MAX + m + 1; if (i >= 0 && i + 1 < n) { out[0] = a[i]; a[i] = 9; }",
      [0],
    ],
    "a counter that wraps": [
      "int s = 0; for (char i = 15; i != 0; i++) s += a[i]; out[0] = s;",
      [16],
    ],
    "a counter that the body changes": [
      "int s = 0; for (int i = 0; i < n; i++) { i += n; s += a[i]; } out[0] = s;",
      [0],
    ],
    "a variable changed after its test": ["int i = 3; if (i < n) { i += n; out[0] = a[i]; }", [0]],
    "a variable changed through a pointer": ["int i = 3; int* p = &i; *p = n; out[0] = a[i];", [0]],
    "a goto into a tested block": [
      "int i = n; if (m < 0) goto in; if (i < n) { in: out[0] = a[i]; a[i] = 9; }",
      [0],
    ],
    "a case inside a tested block": [
      "switch (m) { case 0: if (n < 16) { case -1: out[0] = a[n]; } }",
      [0],
    ],
    "a remainder of a negative number": ["out[0] = a[m % n]; out[1] = a[m & 15];", [0, 16]],
    "a clamp whose bounds cross": ["out[0] = a[clamp(3, 0, m)];", [0]],
    "the magnitude of INT_MIN": [
      "int p[4] = {1, 2, 3, 4}; uint i = abs(INT_MIN + m + 1); out[0] = p[i]; a[i] = 9;",
      [0],
    ],
    "an index from a huge float": ["out[0] = a[(int)1e30f]; a[(long)(n * -1e30f)] = 9;", [0]],
    "an index from NaN": [
      "out[0] = a[(int)(0.0f / (n - 16))]; out[1] = a[convert_int(NAN)];",
      [1, 1],
    ],
    "an index first": ["out[0] = n[a]; m[a] = 9;", [0]],
    "an update in place": ["out[0] = (a[n] += 5); out[1] = a[m]++; out[2] = --a[n];", [5, 0, -1]],
    "the effects of a dropped write": [
      "int i = n, x = 1; a[i++] = x++; out[0] = i; out[1] = x;",
      [17, 2],
    ],
    "a macro": ["out[0] = AT(a, n); AT(b, m) = 9;", [0]],
    "a helper": ["out[0] = get(a, n); out[1] = get(a, 2); put(b, m, 9);", [0, 3]],
    "a helper's helper": ["out[0] = through(a, m); out[1] = through(a, 0);", [0, 1]],
    "a pointer that a helper returns": ["out[0] = *moved(a, n); *moved(b, m) = 9;", [0]],
    "a pointer that leaves and comes back": ["global int* p = a + 99999; out[0] = p[-99998];", [2]],
    "a walking pointer": [
      "int s = 0; for (global int* p = a - 40; p < a + 80; p++) s += *p; out[0] = s;",
      [136],
    ],
    "a parameter that is moved": ["a += n; out[0] = *a; *a = 9; out[1] = *--a;", [0, 16]],
    "a parameter that is replaced": ["a = b; out[0] = a[0]; out[1] = a[n];", [101, 0]],
    "a chosen pointer": ["out[0] = (m < 0 ? a : b)[n]; out[1] = (m > 0 ? a : b)[1];", [0, 102]],
    "the distance to another argument": ["out[0] = a[b - a]; a[b - a] = 9;", [0]],
    "a null pointer": [
      "global int* p = m < 0 ? 0 : a; out[0] = *p; p[n] = 9; out[1] = !p;",
      [0, 1],
    ],
    "a pointer with no value": ["global int* p; out[0] = *p; *p = 9;", [0]],
    "a constant argument": ["out[0] = c[n]; out[1] = c[m]; out[2] = c[1];", [0, 0, 202]],
    "a constant table": [
      "out[0] = TABLE[n / 4]; out[1] = NEIGHBOUR[m]; out[2] = TABLE[m + 4];",
      [0, 0, 14],
    ],
    "a string": [
      'constant char* s = "ab"; out[0] = s[m + 2]; out[1] = s[n]; out[2] = s[m];',
      [98, 0, 0],
    ],
    "a private array": [
      "int p[4] = {1, 2, 3, 4}, q[4] = {5, 6, 7, 8}; for (int i = -n; i < n; i++) p[i] = q[i];" +
        "out[0] = p[3]; out[1] = p[n]; out[2] = q[0];",
      [8, 0, 5],
    ],
    "the stack": [
      "int p[2]; for (int i = -9999; i < 9999; i++) p[i * m] = m; out[0] = p[1];",
      [-1],
    ],
    "a private scalar": ["int x = 1, y = 2; out[0] = own(&x, m); out[1] = own(&y, 0) + x;", [0, 6]],
    "rows of a private array": [
      "int p[2][2] = {{1, 2}, {3, 4}}; out[0] = p[0][m + 4]; out[1] = p[m + 3][0];",
      [4, 0],
    ],
    "a local argument": [
      "out[0] = shared(l, n); out[1] = shared(l, m); out[2] = shared(l, 15);",
      [0, 0, 5],
    ],
    "local variables": [
      "local int p[4], q[4]; for (int i = -n; i < n; i++) p[i] = 9; out[0] = q[0] + q[3] + l[0];" +
        "out[1] = p[3];",
      [0, 9],
    ],
    "a lane of a vector": [
      "int4 v = (int4)(1, 2, 3, 4); out[0] = v[n]; out[1] = v[m]; v[n] = 9; v[m + 2] += 5;" +
        "vstore4(v, 0, out + 2);",
      [0, 0, 1, 7, 3, 4],
    ],
    vload: [
      "vstore4(vload4(n / 4, a), 0, out); vstore2(vload2(0, a + n - 1), 2, out);",
      range(6, () => 0),
    ],
    vstore: [
      "vstore4((int4)9, 0, a + n - 3); vstore16((int16)9, m, b); vstore3((int3)9, 5, a);" +
        "vstore3((int3)8, 4, a);",
      [],
      { a: { 12: 8, 13: 8, 14: 8 } },
    ],
    "atomics in global memory": [
      "out[0] = atomic_add(a + n, 9); out[1] = atomic_xchg(b + m, 9); out[2] = atomic_inc(a);" +
        "out[3] = atomic_cmpxchg(a + n, 0x5a5a5a5a, 9);",
      [0, 0, 1, 0],
      { a: { 0: 2 } },
    ],
    "atomics in local memory": [
      "atomic_inc(l + n); out[0] = atomic_inc(l + n); out[1] = atomic_dec(l + m);",
      [0, 0],
    ],
    "a builtin's second result": [
      "out[0] = 4 * frexp(8.0f, a + n); int e[1]; out[1] = remquo(7.0f, 2.0f, e + n); frexp(8.0f, b);",
      [2, -1],
      { b: { 0: 4 } },
    ],
    "a group's copy in": [
      "event_t e = async_work_group_copy(l, a + 14, 99, 0); wait_group_events(1, &e);" +
        "out[get_local_id(0)] = l[get_local_id(0)];",
      [15, 16, 0, 0],
      { items: 4 },
    ],
    "a group's copy out": [
      "event_t e = async_work_group_strided_copy(a, l, 99, n - 1, 0); wait_group_events(1, &e);" +
        "prefetch(b + n, 999);",
      [],
      { a: { 0: 0, 15: 0 }, items: 4 },
    ],
  },
);
