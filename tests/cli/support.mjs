// For tests that run the command line as a user does. WEBCL_HOST names the program.

import { spawn, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const repository = fileURLToPath(new URL("../..", import.meta.url));
export const program = process.env.WEBCL_HOST ?? join(repository, "build/webcl-host");

// A developer's desktop is to get no windows. The tests of the window have their own display.
delete process.env.DISPLAY;
delete process.env.WAYLAND_DISPLAY;

const scratch = realpathSync(mkdtempSync(join(tmpdir(), "webcl-test-")));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

// Makes a fresh folder that holds the given files, by relative path, and returns it.
export function folderWith(files = {}) {
  const folder = mkdtempSync(join(scratch, "case-"));
  for (const [name, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), contents);
  }
  return folder;
}

const spawnOptions = ({ cwd = folderWith(), env = {} }) => ({
  cwd,
  env: { ...process.env, ...env },
  timeout: 120_000,
  killSignal: "SIGKILL",
});

// Returns { status, stdout, stderr }. The working folder is an empty one unless `cwd` is given.
export function run(args, { input = "", binary = program, ...options } = {}) {
  const { status, signal, stdout, stderr } = spawnSync(binary, args, {
    ...spawnOptions(options),
    input,
    encoding: "utf8",
    maxBuffer: 1 << 28,
  });
  return { status: status ?? signal, stdout, stderr };
}

// Like run(), but sends Ctrl-C a moment after the program first writes to standard output.
export function interrupt(args, options = {}) {
  const child = spawn(program, args, spawnOptions(options));
  const output = { stdout: "", stderr: "" };
  child.stdout.once("data", () => setTimeout(() => child.kill("SIGINT"), 100));
  child.stdout.on("data", (data) => (output.stdout += data));
  child.stderr.on("data", (data) => (output.stderr += data));
  return new Promise((resolve) => {
    child.on("close", (status, signal) => resolve({ status: status ?? signal, ...output }));
  });
}
