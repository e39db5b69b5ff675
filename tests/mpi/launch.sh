#!/bin/sh
# Runs mpirun with these arguments. A launcher listens on every interface, so where the system
# allows it the job gets a network of its own, with nothing but loopback.

export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
if unshare --map-root-user --net ip link set lo up 2>/dev/null; then
  exec unshare --map-root-user --net sh -c 'ip link set lo up && exec mpirun "$@"' sh "$@"
fi
exec mpirun "$@"
