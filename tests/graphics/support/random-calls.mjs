// Calls that start out plausible, and then have some of their arguments replaced.

import { assert } from "webcl/test";

const EXTREMES = [0, -0, -1, 0.5, 255, 256, 1e-9, 1e-320, 32768, 2 ** 23, 2 ** 31 - 1, 2 ** 31]
  .concat([2 ** 32 - 1, 2 ** 53, 1e20, 3e38, 1e308, Infinity, NaN])
  .flatMap((number) => [number, -number]);
const MISFITS = [undefined, null, true, "", "\0\ud800", 1n, Symbol(), {}, [], [NaN], () => {}]
  .concat([new Uint8Array(0), new Uint8Array(7), new Float64Array(2), new ArrayBuffer(8)])
  .concat([new DataView(new ArrayBuffer(4)), { length: 1e9 }, Object.create(null)]);

/** What our own code throws when it trips, and what the plug-ins say of a check that was missed. */
const FAULT =
  /Cannot read|not a function|not iterable|out of range|map::at|bad_|impossible|too short/;

/**
 * `calls` has, by the name of a method or an attribute, a function that gives its arguments.
 * `ownerOf` gives the object to call it on, and `made` sees each result.
 */
export function callAtRandom({ random, count, calls, ownerOf, objects, made = () => {} }) {
  const names = Object.keys(calls);
  const call = (name, values) => {
    const owner = ownerOf(name);
    if (typeof owner[name] === "function") made(owner[name](...values), name);
    else owner[name] = values[0];
  };
  const wild = (value) => {
    if (random.percent(60)) return random.pick(EXTREMES);
    if (random.percent(85)) return random.pick(random.percent(50) ? MISFITS : objects);
    // A conversion that changes the state in the middle of a call.
    const other = random.pick(names);
    return { valueOf: () => (call(other, calls[other]()), value) };
  };
  let returned = 0;
  for (let done = 0; done < count; done++) {
    const name = random.pick(names);
    const values = calls[name]();
    while (random.percent(35)) {
      const place = random.below(values.length);
      values[place] = wild(values[place]);
    }
    try {
      call(name, values);
      returned++;
    } catch (error) {
      assert(error instanceof Error && !FAULT.test(error.message), `${name}: ${error.stack}`);
    }
  }
  assert(returned > count / 2, `only ${returned} calls returned`);
}

/** Fails if a method has no entry, so that a new one cannot be left out. */
export function assertAllCalled(prototype, calls) {
  const members = Object.entries(Object.getOwnPropertyDescriptors(prototype));
  const missing = members.filter(
    ([name, { value }]) => typeof value === "function" && name !== "constructor" && !calls[name],
  );
  assert.deepEqual(
    missing.map(([name]) => name),
    [],
  );
}

/** Spreads `{ "first second": arguments }` into an entry for each name. */
export const byName = (groups) =>
  Object.fromEntries(
    Object.entries(groups).flatMap(([names, values]) =>
      names.split(/\s+/).map((name) => [name, values]),
    ),
  );
