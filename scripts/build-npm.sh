#!/usr/bin/env bash
# Builds dist/, the contents of the npm package, for the Node that is running npm. Addons for other
# versions of Node that are there already stay, so one tarball can serve several.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

node=${npm_node_execpath:-$(command -v node)}
folder=build-npm-$("$node" -p process.versions.modules)
if ! command -v cmake >/dev/null; then
  echo "Building webcl needs CMake, and the other packages that docs/node.md lists." >&2
  exit 1
fi
cmake -S . -B "$folder" -DWEBCL_NPM_ONLY=ON -DWEBCL_BUILD_TESTS=OFF -DNODE_PROGRAM="$node" >&2
cmake --build "$folder" --target webcl-npm --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" >&2
rm -rf dist/bundles dist/types
cp -R "$folder/npm/dist" .
