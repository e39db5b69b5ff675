#!/bin/sh
# Runs mpirun with these arguments on two "machines" with a slot each: two network namespaces with
# names of their own, which are joined by a veth pair and to nothing else.
set -eu

case ${1:-} in
  --near)
    shift
    hostname near
    ip link set lo up
    # Holds the second machine's namespaces, until this process ends.
    unshare --net --uts sh -c "hostname far && exec tail --pid=$$ -s 0.1 -f /dev/null" &
    export FAR_PID=$!
    until [ "$(nsenter --target $FAR_PID --uts hostname)" = far ]; do sleep 0.01; done
    ip link add near type veth peer name far netns $FAR_PID
    ip address add 192.0.2.1/24 dev near
    ip link set near up
    nsenter --target $FAR_PID --net sh -ec \
      'ip link set lo up; ip address add 192.0.2.2/24 dev far; ip link set far up'
    export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
    # The option is split at spaces, so the script is found from its own folder.
    cd "$(dirname "$0")"
    exec mpirun --host 192.0.2.1,192.0.2.2 --mca plm_rsh_agent "sh two-machines.sh --far" \
      --mca pml ob1 --mca btl tcp,self --bind-to none "$@"
    ;;
  --far)
    # In the place of ssh: the host, and then a command.
    shift 2
    exec nsenter --target "$FAR_PID" --net --uts sh -c "$*"
    ;;
  *) exec unshare --map-root-user --net --uts sh "$0" --near "$@" ;;
esac
