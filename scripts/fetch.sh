#!/usr/bin/env bash
# For CMake: fetches one dependency into the checkout, and never asks for root.
# Usage: fetch.sh npm|v8
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
# shellcheck source=scripts/setup.sh
source scripts/setup.sh

# shellcheck disable=SC2317 # setup.sh calls it
as_root() { fail "run this as root, and configure again: $*"; }
# shellcheck disable=SC2317
update_package_lists() { :; }

case $1 in
  npm) install_npm_packages ;;
  v8) unpack_v8 ;;
esac
