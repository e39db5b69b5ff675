# shellcheck shell=bash disable=SC2034
# Installs what ./run needs: Debian packages, V8 into .deps, and npm packages into node_modules.

BUILD_PACKAGES=(g++ cmake ninja-build libuv1-dev libcli11-dev libgtest-dev opencl-c-headers
  ocl-icd-opencl-dev pocl-opencl-icd pkg-config libcairo2-dev libpng-dev libjpeg-dev libgif-dev
  fonts-dejavu-core libegl-dev libgles-dev libegl-mesa0 libgl1-mesa-dri libsdl2-dev libimgui-dev
  libfontconfig-dev libpango1.0-dev libclang-15-dev llvm-15-dev libcereal-dev libseccomp-dev zlib1g-dev
  libclblast-dev libopenmpi-dev)
TEST_PACKAGES=(xvfb xdotool oclgrind iproute2 python3 dpkg-dev file make)
BENCH_PACKAGES=(python3-pyopencl)
# From version 21 on it skips system headers, which makes it several times quicker.
CLANG_TIDY=${CLANG_TIDY:-clang-tidy-22}
LINT_PACKAGES=(clang-format "$CLANG_TIDY" shellcheck)
V8_FOLDER=.deps/v8

has() { command -v "$1" >/dev/null; }

fail() {
  echo "./run: $*" >&2
  exit 1
}

as_root() {
  if [[ $(id -u) == 0 ]]; then
    "$@"
  elif has sudo; then
    sudo "$@"
  else
    fail "this needs root, and there is no sudo. Have an administrator run: $*"
  fi
}

update_package_lists() {
  [[ -n ${lists_are_fresh:-} ]] && return
  lists_are_fresh=yes
  # One broken source is no reason to stop: the install says if a package is really missing.
  as_root apt-get update -qq || echo "./run: going on with the package lists that there are" >&2
}

install_packages() {
  local package missing=()
  for package; do
    [[ $(dpkg-query -W -f '${db:Status-Status} ' "$package" 2>/dev/null) =~ (^| )installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  echo "Installing with apt, removing nothing: ${missing[*]}"
  update_package_lists
  as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-remove --no-install-recommends "${missing[@]}"
}

# dependencies_of PACKAGE PATTERN
dependencies_of() {
  apt-cache depends "$1" | awk -v pattern="$2" '$1 == "Depends:" && $2 ~ pattern { print $2 }'
}

# V8 comes from the distribution's libnode. It is unpacked and not installed, because its packages
# conflict with NodeSource's nodejs.
unpack_v8() {
  if [[ -n ${V8_ROOT:-} ]]; then return; fi
  local runtime libraries download=.deps/download
  if [[ ! -d $V8_FOLDER ]]; then
    echo "Unpacking the distribution's libnode, for its V8, into $V8_FOLDER"
    rm -rf "$download"
    mkdir -p "$download"
    download_v8 "$download" 2>/dev/null || {
      update_package_lists
      download_v8 "$download"
    } || fail "cannot download libnode-dev; set V8_ROOT to a prefix that has libnode"
    for archive in "$download"/*.deb; do dpkg -x "$archive" "$download/tree"; done
    node scripts/bind-lazily.mjs "$(find "$download/tree" -type f -name 'libnode.so.*')"
    dependencies_of "$runtime" '^(lib|zlib)' >"$download/tree/needs"
    mv "$download/tree" "$V8_FOLDER"
    rm -rf "$download"
  fi
  mapfile -t libraries <"$V8_FOLDER/needs"
  install_packages "${libraries[@]}"
}

# Sets `runtime` to the name of the package with the library.
download_v8() {
  runtime=$(dependencies_of libnode-dev '^libnode[0-9]')
  [[ -n $runtime ]] && (cd "$1" && apt-get download -qq -o APT::Sandbox::User="$(id -un)" libnode-dev "$runtime")
}

require_node() {
  if ! has node || ! has npm; then fail "Node.js 18 or later and npm are needed to build"; fi
  local version
  version=$(node --version)
  ((${version:1:2} >= 18)) 2>/dev/null || fail "Node.js 18 or later is needed, and this is $version"
}

install_npm_packages() {
  local stamp=node_modules/.installed-lock.json
  cmp -s package-lock.json "$stamp" && return
  echo "Installing the npm packages of package-lock.json into node_modules"
  npm ci --include=dev --ignore-scripts --loglevel=error
  cp package-lock.json "$stamp"
}

# set_up DEBIAN_PACKAGE...
set_up() {
  if has apt-get; then
    local packages=("$@")
    # Any Node will do, wherever it came from.
    has node || packages+=(nodejs)
    has npm || packages+=(npm)
    install_packages "${packages[@]}"
  elif [[ -z ${V8_ROOT:-} ]]; then
    fail "there is no apt here. Install the equivalents of these packages, and set V8_ROOT to a" \
      "prefix with libnode and its headers (see docs/building.md): $*"
  fi
  require_node
  unpack_v8
  install_npm_packages
}
