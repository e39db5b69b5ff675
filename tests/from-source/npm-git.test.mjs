import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { test } from "node:test";
import { folderWith } from "../cli/support.mjs";
import { USES_ALL, USES_ALL_OUTPUT, node } from "../node/support.mjs";
import { build, cloneHead } from "./support.mjs";

test("npm installs the package from a git URL", () => {
  const clone = cloneHead();
  const cwd = folderWith({ "package.json": "{}", "main.mjs": USES_ALL });
  build(cwd, "npm", "install", "--no-audit", `git+file://${clone}`);
  rmSync(clone, { recursive: true });
  const { stdout, stderr } = node(["main.mjs"], { cwd });
  assert.equal(stdout, USES_ALL_OUTPUT, stderr);
});
