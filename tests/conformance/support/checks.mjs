// Ways to declare tests: by mode, and from tables.

import { test, assert } from "webcl/test";

export const strict = !("getPlatformIDs" in WebCL);

/** For a refusal that the default mode waives. Some files are run in both modes. */
export const strictTest = strict ? test : () => {};

export function lenientTest(name, body) {
  test(name, (run) => (strict ? run.skip("--strict exposes WebCL 1.0 alone") : body(run)));
}

export function assertRefused(action, name, message) {
  const error = assert.throws(action, name, message);
  assert(error instanceof (name === "TypeError" ? TypeError : WebCLException), message);
  return error;
}

/** Declares a test for each entry of `{ EXCEPTION_NAME: { cause: action } }`. */
export function refusals(subject, table, declare = test) {
  for (const [name, causes] of Object.entries(table)) {
    for (const [cause, action] of Object.entries(causes)) {
      declare(`${subject} throws ${name} for ${cause}`, () => {
        assertRefused(action, name);
      });
    }
  }
}

/** Compares the answers of `query` with `{ CONSTANT_NAME: value or predicate }`. */
export function assertInfo(query, table) {
  for (const [name, expected] of Object.entries(table)) {
    assert(name in WebCL, `the constant ${name}`);
    const answer = query(WebCL[name]);
    if (typeof expected === "function") assert(expected(answer), `${name} is ${answer}`);
    else assert.deepEqual(answer, expected, name);
  }
}

export const isString = (value) => typeof value === "string";
export const isBoolean = (value) => typeof value === "boolean";
export const atLeast = (least) => (value) => Number.isInteger(value) && value >= least;
export const startsWith = (prefix) => (value) => value.startsWith(prefix);
export const oneOf =
  (...choices) =>
  (value) =>
    choices.includes(value);
