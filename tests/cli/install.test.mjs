import assert from "node:assert/strict";
import { readFileSync, readdirSync, renameSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { test } from "node:test";
import { assertWorks, filesBelow, succeed } from "./install-support.mjs";
import { folderWith, repository, run } from "./support.mjs";

const build = process.env.WEBCL_BUILD_DIR;
const needsBuild = { skip: !build && "WEBCL_BUILD_DIR is not set" };

const PRINTS_VERSION = `#include <webcl/host.h>
  #include <cstdio>
  int main() { std::puts(std::string(webcl::version()).c_str()); }`;

// CMake pads the search path with empty entries, and an empty entry means the working folder.
test("the program looks for no library in the working folder", needsBuild, () => {
  const { status, stderr } = run(["--version"], {
    binary: resolve(build, "webcl-host"),
    env: { LD_DEBUG: "libs", LD_LIBRARY_PATH: undefined },
  });
  assert.equal(status, 0);
  assert.match(stderr, /trying file=\//);
  assert.equal(stderr.match(/trying file=[^/].*/)?.[0], undefined);
});

test("an installed copy", needsBuild, async (t) => {
  const first = join(folderWith(), "first");
  succeed("cmake", ["--install", resolve(build), "--prefix", first]);
  const prefix = join(dirname(first), "moved prefix");
  renameSync(first, prefix);
  const files = filesBelow(prefix);
  const pathOf = (name) =>
    join(prefix, files.find((file) => file.endsWith(`/${name}`)) ?? assert.fail(name));
  const program = join(prefix, "bin/webcl-host");

  await t.test("works where it was moved to", () => assertWorks(prefix));

  await t.test("has the helper, every plug-in, the types and the licences", () => {
    const plugins = readdirSync(build).filter((name) => /^libwebcl-(?!c\.).*\.so$/.test(name));
    assert.ok(plugins.length >= 4);
    for (const name of ["webcl-kernel", ...plugins]) {
      assert.equal(basename(dirname(pathOf(name))), "webcl-host");
    }
    assert.match(readFileSync(pathOf("webcl.d.ts"), "utf8"), /getPlatforms/);
    assert.match(readFileSync(pathOf("javascript.txt"), "utf8"), /domino/);
  });

  await t.test("names no path of the checkout", () => {
    for (const file of files.filter((file) => /\.(cmake|pc)$/.test(file))) {
      assert.ok(!readFileSync(join(prefix, file), "utf8").includes(repository), file);
    }
  });

  await t.test("runs its conformance tests", () => {
    const report = succeed(program, ["test", pathOf("webcl-buffers.mjs")]);
    assert.match(report, /^PASS .*\n1 passed, 0 failed, 0 skipped\n$/);
  });

  await t.test("builds and runs demos/embed through find_package", () => {
    const folder = folderWith();
    const demo = join(prefix, "share/webcl-host/demos/embed");
    succeed("cmake", ["-S", demo, "-B", folder, `-DCMAKE_PREFIX_PATH=${prefix}`]);
    succeed("cmake", ["--build", folder]);
    assert.match(succeed(join(folder, "embed-demo"), []), /^heat is conserved.*\n$/m);
  });

  await t.test("builds a program through pkg-config", () => {
    const cwd = folderWith({ "main.cpp": PRINTS_VERSION });
    const env = { PKG_CONFIG_PATH: dirname(pathOf("webcl.pc")) };
    // pkg-config escapes the space in the prefix, for a shell to read.
    const flags = succeed("pkg-config", ["--cflags", "--libs", "webcl"], { env }).trim();
    succeed("sh", ["-c", `c++ -std=c++20 main.cpp $LDFLAGS ${flags}`], { cwd });
    assert.equal(
      succeed(join(cwd, "a.out"), [], { env: { LD_LIBRARY_PATH: dirname(pathOf("libwebcl.so")) } }),
      succeed("pkg-config", ["--modversion", "webcl"], { env }),
    );
  });

  await t.test("has a man page with every option", () => {
    const page = readFileSync(pathOf("webcl-host.1"), "utf8").replaceAll("\\-", "-");
    const options = succeed(program, ["--help"]).match(/(?<=^ {2})-\S+/gm);
    assert.ok(options.length > 20);
    assert.deepEqual(page.match(/(?<=^\.TP\n\.B )-\S+/gm), options);
  });

  await t.test("is what CPack's packages hold", () => {
    const cwd = folderWith();
    succeed("cpack", ["--config", resolve(build, "CPackConfig.cmake"), "-B", cwd], { cwd });
    const packageOf = (ending) => readdirSync(cwd).find((name) => name.endsWith(ending));
    succeed("tar", ["-xf", packageOf(".tar.gz"), "--one-top-level=tar", "--strip-components=1"], {
      cwd,
    });
    succeed("dpkg", ["-x", packageOf(".deb"), "deb"], { cwd });
    for (const unpacked of [join(cwd, "tar"), join(cwd, "deb/usr")]) {
      assert.deepEqual(filesBelow(unpacked), files);
      assertWorks(unpacked);
    }
    const needs = succeed("dpkg", ["-f", packageOf(".deb"), "Depends"], { cwd });
    for (const name of ["libcairo2", "libuv1", "libopencl1"])
      assert.ok(needs.includes(name), needs);
  });
});
