# shellcheck shell=bash disable=SC2034
# What the scripts share. Their own messages go to standard error.

set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

build_packages=(g++ cmake ninja-build libtbb-dev libhwy-dev libfmt-dev nlohmann-json3-dev
  libboost-dev libcli11-dev libcsv-dev libbenchmark-dev
  libminizip-dev libsqlite3-dev pkg-config)

test_packages=(libgtest-dev libgmock-dev libopenmpi-dev openmpi-bin sqlite3
  pybind11-dev python3-dev python3-matplotlib python3-pandas
  python3-pytest python3-sklearn)

site_packages=(cmake ninja-build libhwy-dev libfmt-dev nlohmann-json3-dev sqlite3)
lint_packages=(clang-format clang-tidy shellcheck mypy)
packaging_packages=(git ccache dpkg-dev file qemu-user)

# Debian's Python packages are seen only by Debian's Python.
python=/usr/bin/python3
command -v apt-get >/dev/null || python=python3
test_options=(-DINAROW_TESTS=ON -DINAROW_PYTHON=ON -DPython_EXECUTABLE="$python")

say() { printf '%s\n' "$*" >&2; }

# Installs those of the Debian packages that are missing. Elsewhere it names them and goes on.
need_packages() {
  if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    say "This is not Debian or Ubuntu. Your system's equivalents of these are needed: $*"
    return
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    if [[ $(dpkg-query -W -f='${db:Status-Status}' "$package" 2>/dev/null) != installed ]]; then
      missing+=("$package")
    fi
  done
  ((${#missing[@]} > 0)) || return 0
  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      say "Packages are missing, and there is no sudo. As root: apt-get install ${missing[*]}"
      exit 1
    fi
    as_root=(sudo)
  fi
  say "Installing${as_root[*]:+ with sudo}: ${missing[*]}"
  # Standard input may hold positions for the solver, so nothing here reads it.
  "${as_root[@]}" apt-get update -qq </dev/null >&2 || say "Could not refresh the package lists."
  quietly "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# Usage: need_from_conda COMMAND PACKAGE. Unless the command is on the path, it puts it there from
# conda-forge, in build-tools.
need_from_conda() {
  if command -v "$1" >/dev/null; then return; fi
  local folder=$root/build-tools/${2%%=*}
  if [[ ! -x $folder/bin/$1 ]]; then
    if ! command -v micromamba >/dev/null; then
      say "$1 is missing. Install $2, or install micromamba, which then takes it from conda-forge."
      exit 1
    fi
    say "Installing $2 in $folder"
    quietly micromamba create -y -p "$folder" -c conda-forge "$2"
  fi
  PATH=$PATH:$folder/bin
}

# Shows a command's output only if it fails.
quietly() {
  local output
  if ! output=$("$@" 2>&1 </dev/null); then
    say "$output"
    exit 1
  fi
}

# Usage: build PRESET FOLDER [TARGET...]. It is silent when there is nothing to do.
build() {
  local preset=$1 folder=$root/$2
  shift 2
  if [[ ! -e $folder/CMakeCache.txt || ! (-e $folder/build.ninja || -e $folder/Makefile) ]]; then
    say "Building in $folder; the first time takes about 3 minutes on two cores."
    quietly cmake -S "$root" --preset "$preset"
  fi
  quietly cmake --build "$folder" --parallel "$(getconf _NPROCESSORS_ONLN)" --target "${@:-all}"
}

# Usage: build_lean TARGET... Builds and audits the verified checker, and sets verified to the
# folder of its programs.
build_lean() {
  need_from_conda lake lean4=4.33
  verified=$root/verify/lean/.lake/build/bin
  [[ -d $verified ]] || say "Lean is checking the theorem; the first time takes about a minute."
  (cd "$root/verify/lean" && quietly lake build Audit "$@")
}

system_python() { "$python" "$@"; }

has_hardware_counters() {
  perf stat -x, -e instructions true 2>&1 | grep -q '^[0-9]'
}

# Some sanitizers' runtimes cannot cope with the wide address randomisation of recent kernels.
without_randomisation() {
  if setarch -R true 2>/dev/null; then setarch -R "$@"; else "$@"; fi
}

need_node_modules() {
  command -v npm >/dev/null || need_packages nodejs npm
  local folder=$root/tests/web
  [[ $folder/node_modules -nt $folder/package-lock.json ]] || quietly npm ci --prefix "$folder"
}

need_chromium() {
  [[ -n ${CHROMIUM:-} ]] || command -v chromium >/dev/null || need_packages chromium
  export CHROMIUM=${CHROMIUM:-$(command -v chromium)}
}

# Usage: need_python VERSION. Sets python_tools to a folder with that Python and what builds wheels.
need_python() {
  python_tools=$root/build-tools/python-$1
  [[ -x $python_tools/bin/auditwheel ]] || quietly micromamba create -y -p "$python_tools" -c conda-forge \
    "python=$1" pip scikit-build-core pybind11 numpy auditwheel patchelf
}
