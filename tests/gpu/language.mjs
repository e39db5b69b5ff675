// Kernels compute what JavaScript does, or are refused.

import { assert, test } from "webcl/test";
import { assertSame, checked, checkedExpressions, gpu, grid, OPERATORS } from "./support.mjs";

const EDGES = [0, -0, 1, -1, 0.5, -0.5, 2.5, -2.5, 7, 0.49999999999999994, 2 ** 31, -(2 ** 31) - 1];
const REALS = [...EDGES, 2 ** 32 + 5, 1e21, NaN, Infinity, -Infinity];
const PAIRS = "const a = values[this.thread.x % values.length];";
const BOTH = `${PAIRS} const b = values[Math.floor(this.thread.x / values.length)];`;

test("operators agree on the edge cases of doubles", () => {
  const expressions = [
    ...[...OPERATORS, "/"].map((operator) => `a ${operator} b`),
    ..."-a,~a,!a,+a,a ? 1 : 2,Math.imul(a, b),Math.clz32(a),Math.fround(a)".split(/,(?! )/),
    ...["floor", "ceil", "round", "trunc", "sign", "abs", "sqrt"].map((f) => `Math.${f}(a)`),
    ...["1 / Math.round(a)", "1 / Math.min(a, b)", "1 / Math.max(a, b, -1)", "a * b + 0.1"],
  ];
  checkedExpressions("values", BOTH, expressions, REALS.length ** 2)(REALS);
});

test("Math has double precision, and JavaScript's special cases", () => {
  const names = `acos acosh asin asinh atan atanh cbrt cos cosh exp expm1 log log10 log1p log2 sin
    sinh tan tanh`.split(/\s+/);
  const expressions = [
    ...names.map((name) => `Math.${name}(a)`),
    ...["a ** b", "Math.atan2(a, b)", "Math.hypot(a, b, 2)", "Math.PI * a", "this.constants.c * a"],
  ];
  const values = [0, 1, -1, 0.3, -0.7, 2.5, NaN, Infinity];
  const settings = { tolerance: 1e-14, constants: { c: 1 + 2 ** -40 } };
  checkedExpressions("values", BOTH, expressions, values.length ** 2, settings)(values);
});

test("integers are exact in single precision, and do not wrap", () => {
  const body = function (seed) {
    let hash = seed + this.thread.x;
    for (let i = 0; i < 5; i++) hash = (Math.imul(hash, 1664525) + 1013904223) >>> 0;
    return [hash % 1000, (this.thread.x * 2000000011) % 997, 7 / 2];
  };
  checked(body, { output: [9], precision: "single" })(123456789);
});

test("statements, scopes and the order of effects", () => {
  /* eslint-disable no-redeclare, no-fallthrough */
  const body = function (limit) {
    const { x } = this.thread;
    let [sum, count] = [0, 0];
    for (var i = 0; i < limit; i++) {
      if (i % 3 === x) continue;
      switch (i % 4) {
        case x:
          sum += 100;
        default:
          sum += 10;
          break;
        case 3:
          continue;
      }
    }
    for (var i = 10, late; i >= 0; i -= 3) late = i;
    do count++;
    while (count < x);
    while (count++ < 2500) sum += 0.5;
    let a = x;
    const order = a + (a = 5) * a++ - --a + (x > 1 && (a += 7)) + (x ? a-- : a) + a;
    {
      let a = 1000;
      sum += a;
    }
    [a, count] = [count, a];
    return [sum, order, i * 100 + late, a - count];
  };
  /* eslint-enable */
  checked(body, { output: [4] })(9);
});

test("functions take whole arrays, rows and arrays of their own", () => {
  const body = function (matrix, weights) {
    function dot(a, b) {
      let sum = 0;
      for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
      return sum;
    }
    const twice = (value) => value + value;
    const table = [
      [1, 2, 3],
      [4, 5, twice(0.25)],
    ];
    const row = matrix[this.thread.x];
    table[this.thread.x & 1][1] *= twice(this.thread.x);
    table[0] = table[this.thread.x >> 1];
    const [first, , third] = row;
    return [dot(row, weights), dot(table[0], row), dot(table[1], table[0]), first - third];
  };
  checked(body, { output: [4] })(
    grid(3, 4, (x, y) => x - y * y),
    Uint8Array.of(3, 5, 250),
  );
});

test("an index out of range reads 0 and writes nothing, and loopMaxIterations ends a loop", () => {
  const body = function (values, far) {
    const own = [1, 2];
    own[far] = 9;
    let turns = 0;
    while (far !== 0) turns++;
    return [values[far], values[-far] + own[far], own[0] + own[1], turns];
  };
  const kernel = gpu.createKernel(body, { output: [1], loopMaxIterations: 70 });
  assertSame(kernel([5, 6], 1e30), [0, 0, 3, 70]);
  assertSame(kernel([5, 6], 2), [0, 0, 3, 70]);
});

test("what cannot be translated is an error that names the line", () => {
  const refused = {
    "return outer;": "outer is not defined",
    "return 'text';": "only numbers",
    "return { a };": "cannot have an object expression",
    "for (const b of a) return b;": "cannot have a for of statement",
    "a[0] = 1;": "the array a cannot be assigned",
    "return a;": "a number is needed here, not the array a",
    "return a.map(Math.sin);": "has no method map",
    "return Math.nope(1);": "Math.nope is not a function",
    "return this.constants.missing;": "no constant missing",
    "return this.constants.name;": "the constant name must be a number",
    "let b = 1; b = [1, 2];": "both a number and an array of 2 numbers",
    "const b = 1; b++;": "b is a constant",
    "function f(n) { return f(n); } return f(1);": "f calls itself",
    "function f() { return a[0]; } return f();": "a belongs to another function",
    "this.color(0, 0, 0);": "graphical",
    "return [1, 2, 3, 4, 5];": "2 to 4",
    "return 1 +;": "Unexpected token",
  };
  for (const [line, reason] of Object.entries(refused)) {
    const settings = { output: [1], constants: { name: "x" } };
    const kernel = gpu.createKernel(`function (a) {\r\n  // a comment\r\n${line}\n}`, settings);
    const { message } = assert.throws(() => kernel([1]));
    assert(message.includes(reason) && message.includes("on line 3 of the kernel"), message);
    assert.equal(kernel.kernel.constructor.mode, "opencl");
  }
  const functions = ["function helper(a) {\n  return new Date();\n}"];
  const kernel = gpu.createKernel("function () { return helper(1); }", { output: [1], functions });
  const { message } = assert.throws(() => kernel());
  const place = "on line 2 of the function helper:\n  return new Date();\n         ^";
  assert.equal(message, `a kernel cannot have a new expression, ${place}`);
});

test("any name is safe, and so is a long expression", () => {
  const sum = Array.from({ length: 400 }, (_, at) => `kernel * ${at}`).join(" + ");
  const text = `const float = 1, $ = 2, é = 3, _ = 4, js_x = 5; return ${sum} + float + $ + é + _ + js_x;`;
  checked(new Function("kernel", text), { output: [1] })(0.5);
});

test("an arrow function or a method is refused by name", () => {
  const { method } = {
    method(a) {
      return a;
    },
  };
  for (const source of [(a) => a, method]) {
    assert.throws(() => gpu.createKernel(source, { output: [1] }), /arrow function, a method/);
  }
});
