// The seeded runs of tests/kernels, and guarded kernels under Oclgrind.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { folderWith, repository, run } from "./support.mjs";

const runTests = (file, flags = [], env = {}) =>
  run([...flags, join(repository, "tests", file)], { cwd: repository, env });

test("valid kernels give the same bits with and without guards", () => {
  const guarded = runTests("kernels/print-valid.mjs");
  assert.equal(guarded.stdout.split("\n").length, 10, guarded.stderr);
  assert.equal(guarded.stdout, runTests("kernels/print-valid.mjs", ["--trusted"]).stdout);
});

for (const file of ["proofs", "fuzz"]) {
  test(file, () => {
    const { status, stdout } = runTests(`kernels/${file}.mjs`);
    assert.equal(status, 0, stdout);
  });
}

const OCLGRIND = {
  OCL_ICD_VENDORS: folderWith({ "oclgrind.icd": "/usr/lib/oclgrind/liboclgrind-rt-icd.so" }),
  OCLGRIND_MAX_ERRORS: "5",
};

// Oclgrind 21.10 lacks the instruction llvm.abs, and gets a choice between vectors of bytes wrong.
const BEYOND_OCLGRIND = /^(PASS|FAIL (the magnitude of INT_MIN|division of vectors)$)/;

for (const file of ["indices", "casts", "values"]) {
  test(`Oclgrind sees no invalid access in guards-${file}.mjs`, () => {
    const { stdout, stderr } = runTests(`conformance/guards-${file}.mjs`, [], OCLGRIND);
    for (const line of stdout.trim().split("\n")) assert.match(line, BEYOND_OCLGRIND, stderr);
    assert.doesNotMatch(stderr, /\tKernel: /);
  });
}

test("Oclgrind does see them without the guards", () => {
  const { stderr } = runTests(
    "conformance/guards-indices.mjs",
    ["--trusted", "--timeout", "2"],
    OCLGRIND,
  );
  assert.match(stderr, /Invalid (read|write)[^]*\tKernel: /);
});
