// Holds the declarations in types/ against the real objects, as tests/types/probe.mjs reports them.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import ts from "typescript";
import { folderWith, repository, run } from "./support.mjs";

const TYPES = join(repository, "types");
const FIXTURES = join(repository, "tests/types");

const MODES = [
  { name: "under --strict", flags: ["--strict"], api: "webcl.d.ts", fixture: "webcl-1.0.mjs" },
  { name: "by default", flags: [], api: "webcl-dialects.d.ts", fixture: "webcl-2011.mjs" },
];

const isOurs = (node) => node.getSourceFile().fileName.startsWith(`${TYPES}/`);
const alternativesOf = (type) => (type.isUnion() ? type.types : [type]);

// Both are lists of lines.
function assertSame(declared, real) {
  const without = (lines, others) => lines.filter((line) => !others.has(line));
  assert.deepEqual(
    { onlyDeclared: without(declared, new Set(real)), onlyReal: without(real, new Set(declared)) },
    { onlyDeclared: [], onlyReal: [] },
  );
}

// Parsing the standard libraries once saves seconds.
const host = ts.createCompilerHost({});
const parse = host.getSourceFile;
const parsed = new Map();
host.getSourceFile = (name, ...rest) => {
  if (!parsed.has(name)) parsed.set(name, parse(name, ...rest));
  return parsed.get(name);
};

function compile(files, overrides = {}) {
  const { config } = ts.readConfigFile(join(TYPES, "tsconfig.json"), ts.sys.readFile);
  const settings = { ...config.compilerOptions, checkJs: true, ...overrides };
  return ts.createProgram(files, ts.convertCompilerOptionsFromJson(settings, TYPES).options, host);
}

function errorsOf(program) {
  const errors = program
    .getSourceFiles()
    .filter((file) => !program.isSourceFileDefaultLibrary(file))
    .flatMap((file) => ts.getPreEmitDiagnostics(program, file));
  return ts.formatDiagnostics(errors, host);
}

// Leaves out what the probe takes for a class or a query, and is declared loosely or is neither.
function declarable(real) {
  const isKept = ([name]) => !/ComputeContext|KernelArgumentTypes|getGLObjectInfo/.test(name);
  const kept = (table) => Object.fromEntries(Object.entries(table).filter(isKept));
  return {
    ...real,
    globals: real.globals.concat(real.globals.includes("WebCLComputeContext") ? ["webCL"] : []),
    members: kept(real.members),
    queries: kept(real.queries),
    results: real.results.filter(isKept),
  };
}

// What the compiler makes of each type and expression that the probe names.
function declaredFor(real, declarations) {
  const types = [...Object.keys(real.members), ...Object.keys(real.queries)];
  const expressions = [...new Set(real.results.map(([expression]) => expression))];
  const lines = [
    ...types.map((type, index) => `declare const type${index}: ${type};`),
    ...expressions.map((expression, index) => `const result${index} = ${expression};`),
    ...real.samples.map((type) => `declare const ${type}_: ${type};`),
  ];
  const file = join(folderWith({ "questions.ts": lines.join("\n") }), "questions.ts");
  const program = compile([...declarations, file]);
  const checker = program.getTypeChecker();
  const source = program.getSourceFile(file);
  const answers = source.statements.map((statement) =>
    checker.getTypeAtLocation(statement.declarationList.declarations[0]),
  );
  return {
    program,
    checker,
    globals: checker
      .getSymbolsInScope(source, ts.SymbolFlags.Value)
      .filter((symbol) => symbol.declarations?.some(isOurs)),
    typeOf: new Map([...types, ...expressions].map((text, index) => [text, answers[index]])),
  };
}

// In the form of the probe's membersOf. The CL_ constants are mapped, and have no declaration.
function membersOf(checker, type) {
  const describe = (member) => {
    if (member.isNumberLiteral()) return member.value;
    const signatures = [...member.getCallSignatures(), ...member.getConstructSignatures()];
    return signatures.length > 0 ? "function" : "value";
  };
  return Object.fromEntries(
    type
      .getProperties()
      .filter((symbol) => symbol.declarations?.some(isOurs) ?? true)
      .map((symbol) => [symbol.name, describe(checker.getTypeOfSymbol(symbol))]),
  );
}

// The constants that a query takes as its last argument.
function namesTakenBy(checker, query) {
  const signature = query.getCallSignatures().find(({ parameters }) => parameters.length > 0);
  const name = checker.getTypeOfSymbol(signature.parameters.at(-1));
  return alternativesOf(checker.getBaseConstraintOfType(name)).map(({ value }) => value);
}

// Whether a type describes a shape from the probe. `any` and `unknown` describe nothing.
function fits(checker, declared, shape) {
  return alternativesOf(declared).some((type) => {
    const text = checker.typeToString(type);
    if (Object(shape) !== shape) return text === typeof shape || text === JSON.stringify(shape);
    if (shape.instanceOf === "undefined") return text === "void";
    if (shape.instanceOf) return type.symbol?.name === shape.instanceOf;
    if (shape.list) {
      const isTuple = checker.isTupleType(type);
      if (!isTuple && !checker.isArrayType(type)) return false;
      const elements = checker.getTypeArguments(type);
      if (isTuple && elements.length !== shape.list.length) return false;
      return shape.list.every((one, index) => fits(checker, elements[isTuple ? index : 0], one));
    }
    return (
      type.getProperties().length === shape.members.length &&
      shape.members.every(([name, member]) => {
        const symbol = type.getProperty(name);
        return symbol !== undefined && fits(checker, checker.getTypeOfSymbol(symbol), member);
      })
    );
  });
}

for (const mode of MODES) {
  const declarations = [mode.api, "webcl-module.d.ts", "system.d.ts", "test.d.ts"].map((name) =>
    join(TYPES, name),
  );

  test(`the declarations match the objects ${mode.name}`, async (t) => {
    const probe = run([...mode.flags, join(FIXTURES, "probe.mjs")]);
    assert.equal(probe.status, 0, probe.stderr);
    const real = declarable(JSON.parse(probe.stdout));
    const { program, checker, globals, typeOf } = declaredFor(real, declarations);

    await t.test("all that works compiles, with no DOM", () => {
      assert.equal(errorsOf(program), "");
    });

    await t.test("globals and modules", () => {
      const modules = ['"webcl"', '"webcl/system"', '"webcl/test"'];
      assertSame(
        globals.map(({ name }) => name),
        [...real.globals, ...modules],
      );
    });

    await t.test("members and the values of constants", () => {
      for (const [type, members] of Object.entries(real.members)) {
        const lines = (all) => Object.entries(all).map(([name, is]) => `${type}.${name}: ${is}`);
        assertSame(lines(membersOf(checker, typeOf.get(type))), lines(members));
      }
    });

    await t.test("the names that each query takes", () => {
      assert.ok(Object.keys(real.queries).length > 10);
      for (const [query, names] of Object.entries(real.queries)) {
        const lines = (all) => all.map((name) => `${query}(0x${name.toString(16)})`);
        assertSame(lines(namesTakenBy(checker, typeOf.get(query))), lines(names));
      }
    });

    await t.test("the kinds of results", () => {
      const misfits = real.results
        .filter(([expression, shape]) => !fits(checker, typeOf.get(expression), shape))
        .map(([expression, shape]) => {
          return { expression, declared: checker.typeToString(typeOf.get(expression)), shape };
        });
      assert.deepEqual(misfits, []);
    });
  });

  test(`${mode.fixture} compiles beside the DOM's declarations, and runs`, () => {
    const fixture = join(FIXTURES, mode.fixture);
    assert.equal(errorsOf(compile([...declarations, fixture], { lib: ["ES2022", "DOM"] })), "");
    const { status, stdout, stderr } = run([...mode.flags, fixture, "--", fixture]);
    assert.equal(status, 0, stderr);
    assert.match(stdout, /^PASS mistakes$/m);
  });
}
