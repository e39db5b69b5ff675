// The formatter cannot see into a promise, and would call every one pending. The host can.

import { readFileSync } from "node:fs";

const GUESS =
  /(\w+)=\w+\("kPending"\),(\w+)=\w+\("kRejected"\)[^]*?(getPromiseDetails:\(\)=>\[[^\]]*\])/;

/** @type {import("esbuild").Plugin} */
export const inspectPatch = {
  name: "inspect-patch",
  setup(build) {
    build.onLoad({ filter: /node-inspect-extracted[\\/]dist[\\/]inspect\.js$/ }, ({ path }) => {
      const source = readFileSync(path, "utf8");
      const [, pending, rejected, guess] = GUESS.exec(source) ?? [];
      if (guess === undefined) throw new Error("the formatter's getPromiseDetails has changed");
      const exact = `getPromiseDetails(promise) {
        const [state, result] = native.promiseState(promise);
        return [[${pending}, "fulfilled", ${rejected}][state], result];
      }`;
      return { contents: source.replace(guess, exact) };
    });
  },
};
