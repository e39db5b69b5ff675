// The conformance suite under Node, each file in a process of its own.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { repository, run } from "../cli/support.mjs";

const suite = join(repository, "tests/conformance");
const runner = join(repository, "tests/node/run.mjs");

for (const name of readdirSync(suite).filter((name) => name.endsWith(".mjs"))) {
  test(name, () => {
    const { status, stdout, stderr } = run([runner, join(suite, name)], {
      binary: process.execPath,
      env: { POCL_DEVICES: "pthread pthread" },
    });
    assert.equal(status, 0, stderr);
    assert.match(stdout, /^PASS /m);
  });
}
