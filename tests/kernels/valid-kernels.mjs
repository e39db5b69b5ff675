// Writes random kernels that have one right result: no race, overflow or stray access.

export const ITEMS = 8;
export const INPUT_WORDS = 64;
export const WORDS_PER_ITEM = 16;

const DECLARATIONS = `typedef struct { uchar tag; float3 place; uint words[3]; global const uint* source; } Record;
typedef union { float4 reals; uint4 bits; uchar bytes[16]; } Blend;
constant uint PRIMES[8] = {2, 3, 5, 7, 11, 13};
const constant float THIRD = 1.0f / 3;
float tame(float x) { return fmin(fmax(x, -99.0f), 99.0f); }
uint pick(global const uint* p, uint i) { return p[i % 16]; }
void stir(uint* p, uint by) { *p = rotate(*p, 5u) ^ by; }
Record marked(Record r, uint mark) { r.words[mark % 3] += mark; r.tag++; return r; }`;

const VARIABLES = `uint id = get_global_id(0), u = in[id], own[4] = {1, in[id + 8], 3, 4}, *cursor = own;
  int s = id - 3; ulong big = u; uchar small = u; float f = id * 0.37f; const float c = 1.1f;
  float4 v = (float4)(f, 1, -f, 0.5f); uint4 w = vload4(id, in); Blend blend; blend.reals = v;
  Record r = {7, v.xyz, {u, 2, 3}, in + id}; global uint* row = out + id * ${WORDS_PER_ITEM};
  local uint common[${ITEMS}];`;

const RESULTS = `row[8] = u ^ s ^ small ^ (big >> 7) ^ *cursor; row[9] = as_uint(f);
  row[10] = own[0] + 3 * own[1] + 5 * own[2] + 7 * own[3] + r.tag + r.words[0] + r.words[1] * r.words[2];
  row[11] = as_uint(r.place.y) ^ blend.bits.z; vstore4(w ^ as_uint4(v), 3, row);`;

// U is a uint, S an int of 16 bits, F a float, B a condition, W a uint4, V a float4, T a statement,
// and N a name that is new. The first list of each has no parts.
const GRAMMAR = {
  U: [
    [
      "u",
      "id",
      "n",
      "7u",
      "0x9e3779b9u",
      "w.y",
      "*cursor",
      "r.words[1]",
      "(uint)small",
      "(uint)sizeof r",
    ],
    [
      "(U + U)",
      "(U - U)",
      "(U * U)",
      "(U / (U | 1))",
      "(U % (U | 1))",
      "(U << U)",
      "(U >> U)",
      "(U ^ U & U)",
      "(~U)",
      "(B ? U : U)",
      "(uint)(big - get_global_id(0) * U - (big + U))",
      "(uint)S",
      "in[U % 64]",
      "own[U & 3]",
      "PRIMES[U & 7]",
      "row[U % 8]",
      "r.source[U & 31]",
      "pick(in + U % 48, U)",
      "(uint)((global const uchar*)in)[U & 255]",
      "(uint)blend.bytes[U & 15]",
      "W[U & 3]",
      "as_uint(tame(F))",
      "(uint)(big * U >> 20)",
      "abs(S)",
      "abs_diff(S, S)",
      "clamp(U, 5u, 9999u)",
      "mul_hi(U, U)",
      "(uint)convert_uchar_sat_rte(tame(F) * 9)",
      "(uint)(cursor - own)",
      "marked(r, U).words[2]",
    ],
  ],
  S: [
    ["s", "3", "(-5)", "(int)r.tag"],
    [
      "(int)(short)(S * S)",
      "(int)(short)(S - S)",
      "(S / (S | 1) / 2)",
      "(S % 7)",
      "(S >> 2)",
      "(int)(char)U",
      "(int)tame(F)",
      "(int)B",
      "min(S, S)",
      "(int)(short)mad24(S, S, S)",
      "convert_int_rtn(tame(F))",
    ],
  ],
  F: [
    ["f", "c", "0.1f", "THIRD", "v.z", "r.place.x", "(c * c)"],
    [
      "(F + F)",
      "tame(F * F + F)",
      "tame(F - F * F)",
      "(F / (1 + fabs(F)))",
      "(-F)",
      "(float)S",
      "(B ? F : F)",
      "sqrt(fabs(F))",
      "V.w",
      "V[U & 3]",
      "tame(dot(V.xyz, r.place))",
      "(U * 1e-9f)",
    ],
  ],
  B: [
    ["(id & 1)", "(s < 0)"],
    [
      "(U < U)",
      "(S >= S)",
      "(F > F)",
      "(B && B)",
      "(B || B)",
      "(!B)",
      "(cursor == own + U % 4)",
      "any(V < V)",
    ],
  ],
  W: [
    ["w", "blend.bits"],
    [
      "(W + W)",
      "(W * U)",
      "(W / (W | 1))",
      "(W >> U)",
      "W.wzyx",
      "((uint4)(W.hi, U, U))",
      "vload4(U % 15, in + 1)",
      "((global const uint4*)in)[U & 15]",
    ],
  ],
  V: [
    ["v", "((float4)f)"],
    [
      "clamp(V * F + V, -9.0f, 9.0f)",
      "(V - V)",
      "V.yyxw",
      "(V > V ? V : V)",
      "convert_float4(W & 15)",
      "((float4)(r.place, F))",
    ],
  ],
  T: [
    ["u++;", "--small;", "own[1] += u;", "row[id]++;"],
    [
      "u = U;",
      "u += U;",
      "s = S;",
      "f = tame(F);",
      "f += c * tame(F); f = tame(f);",
      "big = big * U + S;",
      "small *= U;",
      "own[U & 3] ^= U;",
      "row[U % 8] = U;",
      "row[U % 8] -= U;",
      "cursor = own + U % 4;",
      "stir(&own[U % 4], U);",
      "stir(&u, U);",
      "w = W;",
      "w.xz += W.hi;",
      "w[U & 3] = U;",
      "v = clamp(V, -9.0f, 9.0f);",
      "r.place.zx = clamp(V.lo, -9.0f, 9.0f);",
      "r = marked(r, U);",
      "r.source = in + U % 32;",
      "blend.bytes[U & 15] = U;",
      "((global uint4*)row)[U & 1].y = U;",
      "vstore3(W.xyz, U & 1, row);",
      "atomic_add(row + U % 8, U);",
      "{ float N; f = fract(tame(F), &N); f += N; }",
      "if (B) { T T } else T",
      "for (int N = 0; N < 3; N++) { T if (B) continue; u += in[id + N]; }",
      "for (uint N = U % 5; N--;) { T if (B) break; }",
      "{ int N = 0; do { T } while (++N < 2); }",
      "switch (U % 4) { case 0: T case 1: T break; default: T }",
      "{ if (B) goto N; T N:; }",
    ],
  ],
};

const EXCHANGE = `common[id] = U; barrier(CLK_LOCAL_MEM_FENCE); u += common[U % ${ITEMS}]; barrier(CLK_LOCAL_MEM_FENCE);`;
const SHARING = [
  EXCHANGE,
  `for (uint N = 0; N < n % 3 + 1; N++) { T T ${EXCHANGE} T }`,
  `if (in[1] & 3) { T ${EXCHANGE} }`,
];

/** Fills in a pattern from a grammar, whose names are single capitals. */
export function expand(grammar, pattern, random, depth, names = { count: 0 }) {
  const name = `x${names.count++}`;
  return pattern.replace(/\b[A-Z]\b/g, (symbol) => {
    if (symbol === "N") return name;
    const choices = grammar[symbol][depth > 0 && random.percent(80) ? 1 : 0];
    return expand(grammar, random.pick(choices), random, depth - 1, names);
  });
}

/** The kernels are k0, k1 and so on. */
export function validProgram(random, kernels) {
  const written = Array.from({ length: kernels }, (_, index) => {
    const names = { count: 0 };
    const steps = Array.from({ length: 12 }, () =>
      expand(GRAMMAR, random.percent(8) ? random.pick(SHARING) : "T", random, 4, names),
    ).join("\n");
    return `kernel void k${index}(global const uint* in, global uint* out, uint n) {
      ${VARIABLES}\n${steps}\n${RESULTS}\n}`;
  });
  return [DECLARATIONS, ...written].join("\n");
}
