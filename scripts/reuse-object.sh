#!/usr/bin/env bash
# A compiler launcher for a second build that differs only in its V8. A file that cannot see V8's
# headers is not compiled, but copied from the first build.
# Usage: reuse-object.sh FIRST_BUILD V8_HEADERS COMPILER ARG...
set -euo pipefail
first=$1 headers=$2
shift 2

previous=
for argument; do
  case $previous in
    -o) object=$argument ;;
    -MF) dependencies=$argument ;;
  esac
  [[ $argument == *"$headers" ]] && exec "$@"
  previous=$argument
done
[[ -f $first/$object ]] || exec "$@"
cp "$first/$object" "$object"
echo "$object: ${first// /\\ }/$object" >"$dependencies"
