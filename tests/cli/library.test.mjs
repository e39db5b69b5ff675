// The guide, the declarations and the demos of webcl/compute. tests/library has the rest.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import ts from "typescript";
import { folderWith, repository, run } from "./support.mjs";

const DECLARATIONS = join(repository, "types/compute.d.ts");
const guide = readFileSync(join(repository, "docs/compute.md"), "utf8");
const examples = [...guide.matchAll(/^```js\n(.*?)^```/gms)].map(([, code]) => code);

function compile(source) {
  const file = join(folderWith({ "main.mts": source }), "main.mts");
  const settings = { strict: true, target: "ES2022", module: "ES2022", lib: ["ES2022"], types: [] };
  const { options } = ts.convertCompilerOptionsFromJson(
    { ...settings, skipDefaultLibCheck: true },
    "/",
  );
  return ts.createProgram([DECLARATIONS, file], options);
}

const program = compile(`${examples.join("")}
  const big: bigint = await cl.sum(cl.zeros(BigInt64Array, 1));
  const halves: Float64Array = await cl.divide(digits, 2, { type: Float64Array }).read();
  // @ts-expect-error: a host array is no device array
  cl.sum(Float32Array.of(1));
  // @ts-expect-error: matrices hold floats
  cl.transpose(digits, [5, 1]);
  // @ts-expect-error: the types differ
  digits.write(Float32Array.of(1));`);

test("the guide's examples compile, and mistakes do not", () => {
  const errors = ts.getPreEmitDiagnostics(program);
  assert.equal(ts.formatDiagnostics(errors, ts.createCompilerHost({})), "");
});

test("the guide's examples give what it says, with the members that are declared", () => {
  const checker = program.getTypeChecker();
  const [module] = checker.getAmbientModules().filter(({ name }) => name === '"webcl/compute"');
  const objects = {
    Compute: "cl",
    DeviceArray: "a",
    DeviceImage: "image",
    Kernel: "scale",
    Random: "random",
  };
  const memberChecks = Object.entries(objects).map(([name, object]) => {
    const type = checker.getDeclaredTypeOfSymbol(module.exports.get(name));
    const declared = type.getProperties().map((member) => member.name);
    return `membersOf(${object}); // ${JSON.stringify(declared.sort())}\n`;
  });
  // CLBlast builds too slowly to be run twice.
  const quick = examples.filter((code) => !code.includes("cl.matmul"));
  const source = `
    import { assert } from "webcl/test";
    const plain = (value) => (ArrayBuffer.isView(value) ? [...value] : value);
    const membersOf = (object) => [object, Object.getPrototypeOf(object)]
      .flatMap(Object.getOwnPropertyNames).filter((name) => name !== "constructor").sort();
    ${[...quick, ...memberChecks].join("").replace(/^(.*); \/\/ (.*)$/gm, 'assert.deepEqual(plain($1), $2); console.log("held");')}`;
  const { status, stdout, stderr } = run(["-"], { input: source });
  assert.equal(status, 0, stderr);
  assert.ok(stdout.match(/^held$/gm).length > 20);
});

const demo = (name) => join(repository, `demos/compute/${name}.mjs`);

for (const name of ["sobel", "blend", "volume", "monte-carlo"]) {
  test(`the demo ${name} matches JavaScript`, () => {
    const { status, stdout, stderr } = run([demo(name)]);
    assert.equal(status, 0, stderr);
    assert.match(stdout, /^matches JavaScript$/m);
  });
}

test("a demo reads the picture that another has saved", () => {
  const cwd = folderWith();
  assert.equal(run([demo("blend"), "--screenshot", "my blend.png"], { cwd }).status, 0);
  const { stdout, stderr } = run([demo("sobel"), "--", "my blend.png"], { cwd });
  assert.match(stdout, /600 x 400 pixels.*\nmatches JavaScript/, stderr);
});
