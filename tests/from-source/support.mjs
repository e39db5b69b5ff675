import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { folderWith, repository } from "../cli/support.mjs";

// Runs a step that may take many minutes, and shows its progress.
export function build(cwd, program, ...args) {
  execFileSync(program, args, { cwd, stdio: ["ignore", 2, 2] });
}

// A repository of what is committed, which the test may delete.
export function cloneHead() {
  const clone = join(folderWith(), "webcl.git");
  build(
    repository,
    "git",
    "clone",
    "--quiet",
    "--bare",
    "--depth=1",
    `file://${repository}`,
    clone,
  );
  return clone;
}
