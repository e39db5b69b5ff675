// The reference for every kernel is the same function, run by JavaScript itself.

import { GPU } from "webcl/gpu";
import { assert } from "webcl/test";

export const gpu = new GPU();

export const OPERATORS = "+ - * % & | ^ << >> >>> < <= === != && ||".split(" ");

export const grid = (width, height, valueAt) =>
  Array.from({ length: height }, (_, y) => Array.from({ length: width }, (_, x) => valueAt(x, y)));

export const plain = (value) => (typeof value === "object" ? Array.from(value, plain) : value);

export function inJavaScript(body, { output, constants }, values) {
  const [x, y = 1, z = 1] = output;
  const self = { output: { x, y, z }, constants, thread: { x: 0, y: 0, z: 0 } };
  const along = (axis) => {
    if (axis < 0) return body.apply(self, values);
    return Array.from({ length: output[axis] }, (_, index) => {
      self.thread["xyz"[axis]] = index;
      return along(axis - 1);
    });
  };
  return along(output.length - 1);
}

/** Integers have no -0, so zeros of either sign agree. `nameOf` takes the index of a number. */
export function assertSame(actual, expected, { tolerance = 0, nameOf = String } = {}) {
  const [got, wanted] = [actual, expected].map((one) => plain(one).flat(Infinity).map(Number));
  assert.equal(got.length, wanted.length);
  const bad = wanted.findIndex((value, at) => {
    const isNear = Math.abs(got[at] - value) <= tolerance * Math.abs(value);
    return !(isNear && isFinite(value)) && !Object.is(got[at], value);
  });
  assert(bad < 0, bad < 0 ? "" : `at ${nameOf(bad)}: got ${got[bad]}, not ${wanted[bad]}`);
}

/** Makes the kernel, and returns a function that runs it and compares. */
export function checked(body, settings, comparison) {
  const kernel = gpu.createKernel(body, { precision: "double", ...settings });
  const check = (...values) =>
    assertSame(kernel(...values), inJavaScript(body, kernel.kernel, values), comparison);
  return Object.assign(check, { kernel });
}

/** One kernel for many expressions, since a build takes far longer than a run. */
export function checkedExpressions(parameters, prologue, expressions, count, settings) {
  const cases = expressions.map((expression, at) => `case ${at}: return ${expression};`);
  const text = `${prologue}\nswitch (this.thread.y) {\n${cases.join("\n")}\n}`;
  const nameOf = (at) => `${expressions[Math.floor(at / count)]}, case ${at % count}`;
  const body = new Function(`return function (${parameters}) {${text}}`)();
  const { tolerance, ...rest } = settings ?? {};
  return checked(body, { output: [count, expressions.length], ...rest }, { tolerance, nameOf });
}
