import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { assertWorks, succeed } from "../cli/install-support.mjs";
import { folderWith } from "../cli/support.mjs";
import { build, cloneHead } from "./support.mjs";

const projectFor = (clone) => `cmake_minimum_required(VERSION 3.22)
  project(application CXX)
  include(FetchContent)
  FetchContent_Declare(WebCL GIT_REPOSITORY "${clone}" GIT_TAG origin/HEAD)
  FetchContent_MakeAvailable(WebCL)
  add_executable(application main.cpp)
  target_link_libraries(application PRIVATE WebCL::webcl)`;

const MAIN = `#include <webcl/host.h>
  #include <iostream>
  int main() {
    webcl::HostOptions options;
    options.onOutput = [](webcl::Stream, std::string_view text) { std::cout << text; };
    webcl::Host(options).runScript(R"(
      const program = webcl.createContext().createProgram("kernel void fetched() {}");
      program.build();
      console.log(program.getInfo(webcl.PROGRAM_NUM_DEVICES), program.createKernelsInProgram().length);)");
  }`;

test("FetchContent builds the library, and its installation outlives the sources", () => {
  const project = folderWith({ "CMakeLists.txt": projectFor(cloneHead()), "main.cpp": MAIN });
  const prefix = folderWith();
  build(project, "cmake", "-S", ".", "-B", "build");
  build(project, "cmake", "--build", "build", "--parallel", `${availableParallelism()}`);
  assert.equal(succeed(join(project, "build/application"), []), "1 1\n");
  build(project, "cmake", "--install", "build", "--prefix", prefix);
  rmSync(project, { recursive: true });
  assertWorks(prefix);
});
