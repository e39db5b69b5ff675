// webcl/mpi, with real ranks.

import assert from "node:assert/strict";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { folderWith, program, repository, run } from "./support.mjs";

const inFolder = (name) => join(repository, "tests/mpi", name);
const DEMO = [join(repository, "demos/relaxation-mpi.mjs"), "--", "50", "40"];
// Looking for fast networks takes Open MPI longer than most of these tests take.
const ENVIRONMENT = {
  OMPI_MCA_pml: "ob1",
  OMPI_MCA_mtl: "^ofi,psm,psm2",
  OMPI_MCA_odls_base_sigkill_timeout: "0",
  ASAN_OPTIONS: "detect_leaks=0", // Open MPI's own
};

const script = (code) => [
  "-e",
  `import * as mpi from "webcl/mpi"; import { exit } from "webcl/system"; ${code}`,
];
const linesOf = ({ stdout }) => stdout.trimEnd().split("\n");

function mpirun(ranks, command, { launcher = "launch.sh", env } = {}) {
  const options = ["--timeout", "100", "--oversubscribe", "-n", String(ranks)];
  const result = run([...options, ...command], {
    binary: inFolder(launcher),
    env: { ...ENVIRONMENT, ...env },
  });
  assert.doesNotMatch(result.stderr, /time limit for job/, "the job hung");
  return result;
}

const launch = (ranks, args, options) => mpirun(ranks, [program, "--allow-mpi", ...args], options);
const alone = (args, options) => run(["--allow-mpi", ...args], options);

function succeeded(result) {
  assert.equal(result.status, 0, result.stdout + result.stderr);
  return result;
}

function assertFails(result, message, status = 1) {
  assert.match(result.stderr, message);
  assert.equal(result.status, status);
}

function assertAllPass(result, ranks) {
  const count = linesOf(succeeded(result)).filter((line) => /^(PASS|SKIP) /.test(line)).length;
  assert.equal(count, 15 * ranks);
}

const resultsOf = (result) =>
  linesOf(succeeded(result)).filter((line) => /^(step|checksum) /.test(line));

test("the import needs --allow-mpi", () => {
  assertFails(run(script("")), /run with --allow-mpi/);
});

test("without a launcher there is one rank, and MPI is not loaded", () => {
  assertAllPass(alone([inFolder("transfers.mjs")]), 1);
  const result = alone(script("console.log(mpi.rank, mpi.size)"), { env: { LD_DEBUG: "files" } });
  assert.equal(result.stdout, "0 1\n");
  assert.match(result.stderr, /libwebcl\.so/);
  assert.doesNotMatch(result.stderr, /libmpi/);
});

test("a lone rank that waits for itself ends with an error", () => {
  assertFails(alone(script("await mpi.receive(new Uint8Array(1), 0)")), /top-level await/);
});

test("transfers that are under way have a limit", () => {
  const code = "for (let i = 0; i <= 2 ** 16; i++) mpi.receive(new Uint8Array(1), 0)";
  assertFails(alone(script(code)), /65536 transfers are under way/);
});

test("transfers among three ranks", () => {
  assertAllPass(launch(3, [inFolder("transfers.mjs")]), 3);
});

test("transfers of over 2 GiB", () => {
  const passes = linesOf(succeeded(launch(2, [inFolder("huge.mjs")]))).sort();
  assert.deepEqual(passes, ["PASS broadcast", "PASS broadcast", "PASS send", "PASS send"]);
});

test("the demo has the same residuals and checksum on 1, 2, 3 and 4 ranks", () => {
  const expected = resultsOf(alone(DEMO));
  assert.equal(expected.length, 11);
  assert.match(expected.at(-1), /^checksum [0-9a-f]{16}$/);
  for (const ranks of [2, 3, 4]) assert.deepEqual(resultsOf(launch(ranks, DEMO)), expected);
  assert.notEqual(resultsOf(alone([...DEMO.slice(0, -1), "41"])).at(-1), expected.at(-1));
});

test("two machines, over TCP", (context) => {
  const probe = ["--map-root-user", "--net", "ip", "link", "add", "type", "veth"];
  if (run(probe, { binary: "unshare" }).status !== 0) return context.skip("no network namespaces");
  const options = { launcher: "two-machines.sh" };
  assert.deepEqual(linesOf(mpirun(2, ["hostname"], options)).sort(), ["far", "near"]);
  assert.deepEqual(resultsOf(launch(2, DEMO, options)), resultsOf(alone(DEMO)));
});

test("ranks take the devices of their machine in turn, unless one is chosen", () => {
  const code = `
    const name = webcl.createContext().getInfo(webcl.CONTEXT_DEVICES)[0].getInfo(webcl.DEVICE_NAME);
    console.log(mpi.rank, name.split("-")[0]);`;
  const env = {
    POCL_DEVICES: "pthread basic",
    POCL_MAX_PTHREAD_COUNT: "2",
    OCL_ICD_VENDORS: "pocl.icd",
    WEBCL_DEVICE: "",
  };
  const namesWith = (...flags) =>
    linesOf(succeeded(launch(3, [...flags, ...script(code)], { env })))
      .sort()
      .map((line) => line.slice(2));
  const [first, second, third] = namesWith();
  assert.notEqual(first, second);
  assert.equal(third, first);
  assert.deepEqual(namesWith("--device", "1"), [second, second, second]);
});

test("a kernel still survives a division by zero", () => {
  const code = `
    const cl = (await import("webcl/compute")).open();
    const values = cl.zeros(Int32Array, 1);
    cl.compile("kernel void k(global int* v) { v[0] = 7 / v[0]; }").k.run(1, values);
    console.log((await values.read()).length);`;
  assert.equal(succeeded(launch(2, ["--trusted", ...script(code)])).stdout, "1\n1\n");
});

const WAIT = "await mpi.receive(new Uint8Array(1), 1)";
for (const [name, others, one, message, status] of [
  ["an uncaught error", WAIT, "throw new Error('oops')", /Error: oops/],
  ["an unhandled rejection", "for (;;);", "Promise.reject(new Error('oops'))", /Error: oops/],
  ["exit(7)", "await mpi.barrier()", "exit(7)", /^/, 7],
  ["ending before a send", WAIT, "exit(0)", /rank 0 expected .*, but rank 1 has ended/],
  [
    "ending before a barrier",
    "await mpi.barrier()",
    "",
    /rank 0 is at a barrier, but rank 1 has ended/,
  ],
  [
    "ending before a receive",
    "await mpi.send(new Uint8Array(1e6), 1)",
    "",
    /rank 1 ended without receiving a Uint8Array of 1000000 that rank 0 sent/,
  ],
]) {
  test(`${name} ends the job`, () => {
    assertFails(
      launch(2, script(`if (mpi.rank === 1) { ${one} } else { ${others} }`)),
      message,
      status,
    );
  });
}

test("--timeout ends a deadlock", () => {
  const code = "await mpi.receive(new Uint8Array(1), 1 - mpi.rank)";
  assertFails(launch(2, ["--timeout", "1", ...script(code)]), /time limit of 1 s/, 124);
});

test("a killed rank ends the job", () => {
  const folder = folderWith();
  const code = `
    const { writeFile } = await import("webcl/system");
    await mpi.barrier();
    writeFile(${JSON.stringify(folder)} + "/" + mpi.rank, "");
    await mpi.receive(new Uint8Array(1), 1 - mpi.rank);`;
  const killRankOne = `
    [ $OMPI_COMM_WORLD_RANK = 1 ] && { until [ -e "$0/1" ]; do sleep 0.05; done; kill -9 $$; } &
    exec "$@"`;
  const host = [program, "--allow-mpi", "--allow-write", folder, ...script(code)];
  assertFails(mpirun(2, ["sh", "-c", killRankOne, folder, ...host]), /signal 9/, 137);
});

for (const mode of ["own", "leave"]) {
  test(`hosts follow each other in an application that would ${mode} MPI`, () => {
    const lines = linesOf(succeeded(mpirun(2, [join(dirname(program), "mpi-application"), mode])));
    const count = (pattern) => lines.filter((line) => pattern.test(line)).length;
    assert.deepEqual([/allowMpi/, /another host/, /^sum 3$/].map(count), [2, 2, 4]);
  });
}
