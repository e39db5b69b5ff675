#!/usr/bin/env bash
# Builds with the V8, Node and PoCL of environment.yml, and runs the unit tests, the conformance
# suite and the addon's tests. It needs micromamba, and a finished build in build/, from which it
# takes every object that does not depend on V8. The rest is compiled unoptimized, to save time.
# Usage: test-current-v8.sh [CTEST_OPTION...]
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

prefix=$(realpath -m .deps/current)
folder=build-current
if ! cmp -s environment.yml "$prefix/environment.yml"; then
  micromamba create --yes --quiet --prefix "$prefix" --file environment.yml
  cp environment.yml "$prefix"
fi

launcher="$PWD/scripts/reuse-object.sh;$PWD/build;$prefix/include/node"
cmake -S . -B "$folder" -G Ninja --log-level=WARNING -DWEBCL_BUILD_TESTS=ON -DCMAKE_BUILD_TYPE=None \
  -DV8_ROOT="$prefix" -DNODE_PROGRAM="$prefix/bin/node" \
  -DCMAKE_CXX_COMPILER_LAUNCHER="$launcher${CMAKE_CXX_COMPILER_LAUNCHER:+;$CMAKE_CXX_COMPILER_LAUNCHER}"
cmake --build "$folder" --parallel "$(nproc)"

export OCL_ICD_VENDORS=$prefix/etc/OpenCL/vendors
"$folder/webcl-host" --version
"$folder/webcl-host" devices
# GoogleTest's suites are the tests whose names start with a capital.
(($# > 0)) || set -- --tests-regex '^([A-Z]|conformance$|node\.addon$)'
ctest --test-dir "$folder" --output-on-failure --no-tests=error --parallel "$(nproc)" "$@"
