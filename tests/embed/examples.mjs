// Takes the examples out of the guides, and checks that each prints the text shown beneath it.
// Usage: node examples.mjs write FOLDER | check CPP_PROGRAM C_PROGRAM [PYTHON]

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import process from "node:process";
import { test } from "node:test";

const guides = ["embedding.md", "c-api.md"]
  .map((name) => readFileSync(new URL(`../../docs/${name}`, import.meta.url), "utf8"))
  .join("");
const blocks = [...guides.matchAll(/^```(\w+)\n(.*?)^```$/gms)];

function examplesIn(language) {
  const found = blocks.flatMap(([, kind, code], index) => {
    if (kind !== language) return [];
    assert.equal(blocks[index + 1]?.[1], "text", `no output follows:\n${code}`);
    return [{ code, output: blocks[index + 1][2] }];
  });
  assert.ok(found.length > 0);
  return found;
}

// The first is a whole program, which comes before the includes of the others to show that it
// needs none of them.
function cppProgram() {
  const [first, ...others] = examplesIn("cpp").map(({ code }) => code);
  const bodies = others.map((code) => (/Host host/.test(code) ? code : `webcl::Host host;${code}`));
  return `${first.replace("int main()", "static void first()")}
    #include <webcl/opencl.h>
    #include <CL/cl.h>
    #include <poll.h>
    static void (*const examples[])() = {first, ${bodies.map((body) => `[] {${body}}`)}};
    int main(int, char** arguments) { examples[std::stoi(arguments[1])](); }\n`;
}

const [command, ...paths] = process.argv.slice(2);
if (command === "write") {
  writeFileSync(join(paths[0], "examples.cpp"), cppProgram());
  writeFileSync(join(paths[0], "example.c"), examplesIn("c")[0].code);
} else {
  const [cpp, c, python] = paths;
  const check = (name, { output }, program, args, env = {}) =>
    test(name, { skip: program === undefined }, () => {
      const options = { encoding: "utf8", timeout: 120_000, env: { ...process.env, ...env } };
      assert.equal(execFileSync(program, args, options), output);
    });
  examplesIn("cpp").forEach((example, index) => check(`C++ ${index}`, example, cpp, [`${index}`]));
  check("C", examplesIn("c")[0], c, []);
  const [script] = examplesIn("python");
  check("Python", script, python, ["-c", script.code], { LD_LIBRARY_PATH: dirname(c) });
}
