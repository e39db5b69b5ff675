// Random code agrees with JavaScript, whatever bounds the translator finds for its integers.
// Arguments after `--` are other seeds.

import { args } from "webcl/system";
import { test } from "webcl/test";
import { checkedExpressions, OPERATORS } from "./support.mjs";

const THREADS = 20;
const WIDE = Int32Array.from(
  { length: THREADS },
  (_, x) => [-(2 ** 31), 2 ** 31 - 1, -1][x] ?? x ** 7,
);
const SMALL = Int8Array.from(WIDE, (value) => value % 251);
const LEAVES = "x x (x-9) small[x] wide[x] n 0 1 3 7 (-2) 16 65537 2147483647".split(" ");
const FORMS = [
  ...OPERATORS.map((operator) => (a, b) => `(${a} ${operator} ${b})`),
  ...["min", "max", "imul"].map((name) => (a, b) => `Math.${name}(${a}, ${b})`),
  ...["abs", "sign", "clz32"].map((name) => (a) => `Math.${name}(${a})`),
  ...["floor", "ceil", "trunc"].map((name) => (a, b) => `Math.${name}(${a} / ((${b} & 7) + 1))`),
  (a, b) => `(${a} > 4 ? ${b} : -${a})`,
  (a) => `((${a} / 3) | 0)`,
];
const LOOPS = [
  "let i = 0; i < 4; i++",
  "let i = x; i >= 3; i -= 5",
  "let i = n; 2 >= i && a !== 1; i += 3",
  "let i = 1; i <= x; i *= 2",
];

function generator(seed) {
  let state = seed;
  const pick = (list) => list[(state = (state * 48271) % 2147483647) % list.length];
  const expression = (depth, leaves) => {
    if (depth === 0) return pick(leaves);
    const operands = [depth - 1, pick([0, depth - 1])].map((less) => expression(less, leaves));
    return `(+${pick(FORMS)(...operands)})`;
  };
  const statement = (depth, names) => {
    const value = () => expression(pick([0, 1]), [...LEAVES, ...names, ...names]);
    const inner = (...more) => statement(depth - 1, [...names, ...more]);
    const simple = [
      () => `${pick(["a", "b"])} ${pick(["=", "=", "+=", "-=", "*=", "^=", ">>="])} ${value()};`,
      () => `a = b${pick(["++", "--"])} + ${value()};`,
    ];
    const compound = [
      () => `if (${value()} < ${value()}) { ${inner()} } else { ${inner()} }`,
      () => `for (${pick(LOOPS)}) { ${inner("i", "i")} ${inner("i")} }`,
    ];
    return pick(depth === 0 ? simple : compound)();
  };
  return { pick, expression, statement };
}

function check(functions, expressions) {
  const prologue = `const x = this.thread.x;\n${functions.join("\n")}`;
  checkedExpressions("small, wide, n", prologue, expressions, THREADS)(SMALL, WIDE, -5);
}

for (const seed of args.length > 0 ? args.map(Number) : [1]) {
  const { pick, expression, statement } = generator(seed);

  test(`expressions, with the seed ${seed}`, () => {
    check(
      [],
      Array.from({ length: 120 }, () => expression(pick([1, 2, 3]), LEAVES)),
    );
  });

  test(`loops and assignments, with the seed ${seed}`, () => {
    const bodies = Array.from({ length: 30 }, () => statement(pick([1, 2]), ["a", "b"]));
    const functions = bodies.map(
      (body, at) =>
        `function f${at}(x, small, wide, n) { let a = x, b = 2; ${body} return a - b; }`,
    );
    check(
      functions,
      bodies.map((body, at) => `f${at}(x, small, wide, n) /* ${body} */`),
    );
  });
}
