// Memory seen as another type, and pointers kept in memory or made of integers.

import { hostileKernels } from "./support/canaries.mjs";

hostileKernels(
  `typedef struct { int x, y, z; } Triple;
  typedef struct { int count; int items[2]; } List;
  typedef struct __attribute__((packed)) { char tag; int value; } Packed;
  typedef struct { int cells[64]; } Large;`,
  {
    "bytes at the edges": [
      "global uchar* p = (global uchar*)a; out[0] = p[4 * n]; out[1] = p[4 * n - 4]; p[m] = 9; p[64] = 9;",
      [0, 16],
    ],
    "a long that straddles the end": [
      "global long* p = (global long*)(a + n - 1); out[0] = *p; *p = 9;",
      [0],
    ],
    "a vector larger than the buffer": [
      "global long16* p = (global long16*)a; out[0] = p->s0; *p = 9;",
      [0],
    ],
    "a vector past the end": [
      "global int4* p = (global int4*)a; out[0] = p[n / 4].x; p[4].y = 9; p[m].xz = 9; out[1] = p[3].w;",
      [0, 16],
    ],
    "a misaligned vector": [
      "global int4* p = (global int4*)(a - m); out[0] = (*p).x; *p = 9;",
      [0],
    ],
    "a misaligned int": [
      "global int* p = (global int*)((global char*)a - m); out[0] = *p; *p = 9;",
      [0],
    ],
    "a misaligned atomic": ["out[0] = atomic_inc((global int*)((global char*)a + 2));", [0]],
    "a misaligned private vector": [
      "int p[8] = {1, 2, 3, 4, 5}; out[0] = (*(int4*)(p - m)).x; out[1] = (*(int4*)(p + n / 4)).x;",
      [0, 5],
    ],
    "a misaligned local vector": [
      "*(local int4*)(l - m) = 9; *(local int4*)(l + 4) = 8; out[0] = l[1] + l[4];",
      [8],
    ],
    "a scalar seen as a vector": ["int x = 1, y = 2; *(int16*)&x = 9; out[0] = x + y;", [3]],
    "a constant seen as a vector": [
      "constant int8* p = (constant int8*)c; out[0] = p[1].s7; out[1] = p[n / 8].s0;",
      [216, 0],
    ],
    "a void pointer": [
      "global void* p = a; out[0] = ((global int*)p)[n]; ((global short*)p)[2 * n] = 9;",
      [0],
    ],
    "a struct that straddles the end": [
      "global Triple* p = (global Triple*)a + 5; out[0] = p->x; out[1] = p->y; p->z = 9;" +
        "Triple t = *p; out[2] = t.x; *p = t;",
      [16, 0, 0],
    ],
    "a struct larger than the buffer": [
      "Large t = *(global Large*)a; out[0] = t.cells[0]; *(global Large*)b = t;",
      [0],
    ],
    "an array within a struct": [
      "global List* p = (global List*)a; out[0] = p->items[n]; p[m].items[1] = 9; out[1] = p[1].items[0];",
      [0, 5],
    ],
    "an array within a private struct": [
      "List s = {1, {2, 3}}, t = s; s.items[n / 8] = 9; out[0] = s.items[m]; out[1] = s.items[n] + t.count;",
      [1, 1],
    ],
    "a packed struct": [
      "global Packed* p = (global Packed*)a; out[0] = p[0].value >> 24; out[1] = p[12].value; p[12].value = 9;",
      [2, 0],
    ],
    halves: [
      "out[0] = vload_half(2 * n, (global half*)a); vstore_half4((float4)1, n / 2, (global half*)a);" +
        "vstorea_half4((float4)1, 0, (global half*)a + 1); vstore_half(1.0f, m, (global half*)b);",
      [0],
    ],
    "fract and sincos": [
      "global float* p = (global float*)a; out[0] = 4 * fract(1.5f, p + n); out[1] = sincos(0.0f, p + m);" +
        "modf((float4)1.5f, (global float4*)p + 4);",
      [2, 0],
    ],
  },
);

hostileKernels(
  `typedef struct { global int* p; int i; } Cursor;
  typedef union { global int* p; ulong bits; } Pun;
  constant int ONE[2] = {1, 2}, TWO[2] = {3, 4};
  constant int* constant ROWS[2] = {ONE, TWO + 1};
  int read(Cursor c) { return c.p[c.i]; }
  void advance(global int** p, int by) { *p += by; }
  int* dangle(int x) { int own[2] = {x, x}; return own; }
  int churn(int x) { int own[64]; for (int i = 0; i < 64; i++) own[i] = x; return own[x & 63]; }`,
  {
    "an array of pointers": [
      "global int* ps[2] = {a, b}; out[0] = ps[m + 2][1]; out[1] = ps[m + 1][n]; ps[0][n] = 9;",
      [102, 0],
    ],
    "a pointer from beyond its array": [
      "global int* ps[2] = {a, b}; out[0] = *ps[n]; *ps[m] = 9;",
      [0],
    ],
    "a pointer in a struct": [
      "Cursor k = {a, n}; out[0] = read(k); k.i--; out[1] = read(k); k.p[n] = 9;",
      [0, 16],
    ],
    "a pointer to a pointer": [
      "global int* p = a; advance(&p, n); out[0] = *p; *p = 9; advance(&p, m); out[1] = *p;",
      [0, 16],
    ],
    "the address of a parameter": ["advance(&a, m); out[0] = *a; out[1] = a[1]; *a = 9;", [0, 1]],
    "a pointer through an integer": [
      "size_t bits = (size_t)a; out[0] = *(global int*)(bits + 4); out[1] = *(global int*)(bits + 4 * n);",
      [2, 0],
    ],
    "a pointer made up": [
      "out[0] = *(global int*)0x7fff12345678; *(global int*)(long)m = 9; *(local int*)(long)n = 9;" +
        "*(int*)(long)n = 9; out[1] = *(constant int*)(long)m;",
      [0, 0],
    ],
    "a search through the addresses": [
      "int s = 0; for (ulong k = 1; k < 256; k++) s += *(global int*)((size_t)a + (k << 36)); out[0] = s;",
      [0],
    ],
    "a pointer from a buffer's bytes": [
      "global int* p = *(global int* global*)a; out[0] = *p; *p = 9;",
      [0],
    ],
    "a pointer whose bytes are changed": [
      "Pun u; u.p = a; u.bits += 4 * n; out[0] = *u.p; *u.p = 9; u.bits = ~u.bits; *u.p = 9;",
      [0],
    ],
    "a pointer moved very far and then stored": [
      "global int* ps[1]; int s = 0; for (long k = 1; k < 600; k++) { ps[m + 1] = a + (k << 38); s += *ps[0]; } out[0] = s;",
      [0],
    ],
    "pointers in a constant table": [
      "out[0] = ROWS[m + 2][m]; out[1] = ROWS[1][1]; out[2] = *ROWS[n];",
      [3, 0, 0],
    ],
    "a pointer kept in local memory": [
      "local int* local slot[1]; slot[0] = l + 15; slot[0][0] = 4; slot[0][1] = 9; out[0] = slot[0][1] + l[15];",
      [4],
    ],
    "a pointer to a function's dead variable": [
      "int* p = dangle(3); out[0] = churn(n); for (int i = -99; i < 99; i++) p[i] = m; out[1] = p[n];",
      [16, 0],
    ],
    "a pointer to a block's dead variable": [
      "int* p; { int x[2] = {1, 2}; p = x; } { int y[2] = {3, 4}; p[m + 1] = 9; out[0] = y[m + 1]; }",
      [3],
    ],
  },
);
