// What the front end describes and refuses, through `webcl-host check`.

import assert from "node:assert/strict";
import { test } from "node:test";
import { folderWith, run } from "./support.mjs";

const check = (source, flags = [], files = {}) =>
  run(["check", ...flags, "k.cl"], { cwd: folderWith({ "k.cl": source, ...files }) });
const inKernel = (body, before = "") => `${before}\nkernel void k(global int* a) { ${body} }`;

function assertRefused(source, reason, flags) {
  const { status, stdout, stderr } = check(source, flags);
  assert.deepEqual({ status, stdout }, { status: 1, stdout: "" });
  assert.match(stderr, reason);
}

test("a kernel is described", () => {
  const source = `typedef float real;
    kernel void one(global const real* a, local int* b, uint4 c) { local float t[3][5]; t[0][0] = 1; }
    kernel void two() { int p[100]; }`;
  assert.deepEqual(check(source), {
    status: 0,
    stderr: "",
    stdout:
      "kernel one(global real* a, local int* b, uint4 c)\n  private memory: 32 bytes\n" +
      "  local memory: 60 bytes\n  observes its work-group: yes\n" +
      "kernel two()\n  private memory: 400 bytes\n  local memory: 0 bytes\n" +
      "  observes its work-group: no\n",
  });
});

test("each way to observe the group is seen, through helpers too", () => {
  const observes = (source) => /observes its work-group: (\w+)/.exec(check(source).stdout)[1];
  for (const query of [
    "get_local_id",
    "get_local_size",
    "get_group_id",
    "get_num_groups",
    "barrier",
  ]) {
    assert.equal(
      observes(inKernel("g();", `void f() { ${query}(1); } void g() { f(); }`)),
      "yes",
      query,
    );
  }
  assert.equal(observes(inKernel("", "__attribute__((reqd_work_group_size(2, 1, 1)))")), "yes");
  assert.equal(
    observes(inKernel("*a = get_global_size(0);", "int f() { return get_local_id(0); }")),
    "no",
  );
});

test("an error has the user's line and column, however the file was saved", () => {
  const source =
    "#define TWICE(x) (2 * (x))\nkernel void k(global int* a) {\n\t*a = TWICE(b);\n}\n";
  for (const saved of [source, `\ufeff${source.replaceAll("\n", "\r\n")}`]) {
    assert.deepEqual(check(saved), {
      status: 1,
      stdout: "",
      stderr:
        "k.cl:3:13: error: use of undeclared identifier 'b'\n\t*a = TWICE(b);\n\t           ^\n",
    });
  }
  assertRefused(Buffer.from(`\ufeff${source}`, "utf16le"), /k\.cl has a NUL.*encoding/);
  assertRefused("", /k\.cl is empty/);
  assertRefused("\ufeffint f() { return x; }", /^k\.cl:1:18: error.*\nint f/);
  assert.equal(check(Buffer.from(inKernel("/* caf\xe9 */"), "latin1")).status, 0);
  assertRefused("#line 40\nint f() { return x; }", /^k\.cl:40:18: error/);
});

const ALWAYS_REFUSED = {
  recursion: [inKernel("f(1);", "int f(int x) { return x ? f(x - 1) : 0; }"), /no recursion/],
  "recursion by way of another": [
    inKernel("", "void g(); void f() { g(); } void g() { f(); }"),
    /no recursion/,
  ],
  assembly: [inKernel('__asm__("nop");'), /assembly/],
  "assembly outside a function": [inKernel("", '__asm__("nop");'), /assembly/],
  "a function named by assembly": [inKernel("f();", 'void f() __asm__("abort");'), /not defined/],
  "a function of the C library": [inKernel("abort();", "void abort(void);"), /abort/],
  "a compiler's builtin": [inKernel("__builtin_memset(0, 0, 9);"), /__builtin_memset/],
  "a trap": [inKernel("__builtin_trap();"), /__builtin_trap/],
  "an assumption": [inKernel("if (*a) __builtin_unreachable();"), /__builtin_unreachable/],
  "a driver's own variable": [
    inKernel("*a = _local_id_x;", "extern constant long _local_id_x;"),
    /not defined/,
  ],
  "a function pointer": [inKernel("void (*f)() = 0; f();"), /function/],
  "a computed goto": [inKernel("void* p = &&x; x: goto *p;"), /not allowed|address space/],
  "a statement as an expression": [inKernel("*a = ({ 1; });"), /not allowed/],
  "an attribute that runs code": [
    inKernel("", "__attribute__((constructor)) void f() {}"),
    /attribute `constructor`/,
  ],
  "an address space by number": [
    inKernel("__attribute__((address_space(9))) int* p = 0;"),
    /address space/,
  ],
  "an array whose size varies": [inKernel("int p[*a];"), /variable length/],
  "printf with %n": [inKernel('printf("%n", a);'), /printf's `%n` does not suit/],
  "printf of a pointer's string": [inKernel('printf("%s", (constant char*)8);'), /printf's `%s`/],
  "printf with too few arguments": [inKernel('printf("%d %-3x", 1);'), /`%-3x` has no argument/],
  "printf with half a specifier": [inKernel('printf("%5", 1);'), /`%5` does not suit/],
  "a write to a lane that is not there": [inKernel("int3 v; v.hi.y = 1;"), /no such lane/],
  "a file that may not be read": [
    '#include "/etc/passwd"',
    /not found in the folders that the script may read/,
  ],
  "an endless file": ['#include "/dev/zero"', /not found/],
  "a file that includes itself": ['#include "k.cl"', /nested too deeply/],
  "a huge type": [inKernel("int p[1 << 29];"), /1 GiB/],
  "deep nesting": [inKernel(`*a = ${"!".repeat(5000)}1;`), /1000 levels/],
  "calls that double": [
    inKernel(
      "f40();",
      `void f0() {}${Array.from({ length: 40 }, (_, n) => `void f${n + 1}() { f${n}(); f${n}(); }`).join("")}`,
    ),
    /with all its calls inlined/,
  ],
};
for (const [name, [source, reason]] of Object.entries(ALWAYS_REFUSED)) {
  test(`${name} is refused, even if trusted`, () => {
    assertRefused(source, reason);
    assertRefused(source, reason, ["--trusted"]);
  });
}

const NOT_WEBCL = {
  goto: inKernel("goto x; x:;"),
  printf: inKernel('printf("%d", 1);'),
  "a name of 256 characters": inKernel(`int ${"x".repeat(256)};`),
  "a struct parameter": "struct S { int x; }; kernel void k(struct S s) {}",
  "a 3D image": "kernel void k(read_only image3d_t i) {}",
  "a call of a kernel": inKernel("j();", "kernel void j() {}"),
  "a group's copy": inKernel("local int l[4]; async_work_group_copy(l, a, 4, 0);"),
  ADDRESS_NONE: inKernel("const sampler_t s = CLK_ADDRESS_NONE | CLK_FILTER_NEAREST;"),
  "#include": inKernel("", '#include "empty.h"'),
  "popcount, of OpenCL C 1.2": inKernel("*a = popcount(*a);"),
};
for (const [name, source] of Object.entries(NOT_WEBCL)) {
  test(`${name} is refused under --strict alone`, () => {
    assert.equal(check(source, [], { "empty.h": "" }).status, 0);
    assertRefused(source, /error/, ["--strict"]);
  });
}

test("a source that needs too much memory is refused, and says so", () => {
  const doubling = Array.from({ length: 40 }, (_, n) => `#define M${n + 1} D(M${n})`).join("\n");
  assertRefused(
    `#define D(x) x x x x x x x x\n#define M0 ;\n${doubling}\nM40`,
    /over 2 GiB of memory|over 20 seconds|too large/,
  );
});

test("long sums and ladders of conditions are not too deep", () => {
  const terms = Array.from({ length: 400 }, (_, index) => `a[${index} * *a]`);
  const ladder = terms.map((term) => `if (${term}) *a = 1;`).join(" else ");
  assert.equal(check(inKernel(`*a = ${terms.join(" + ")}; ${ladder}`)).stderr, "");
});
