# What tools/dev and the script of each platform share: getting compilers and libraries.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}

say() { echo "tools/dev: $*" >&2; }

install_packages() {
  if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    if [[ ! -f $root/build/release/build.ninja ]]; then
      say "this is not Debian or Ubuntu; install your system's equivalents of: $*"
    fi
    return
  fi
  local package missing=() as_root=()
  for package; do
    if [[ $(dpkg-query -W -f '${db:Status-Status} ' "$package" 2>/dev/null) != installed* ]]; then
      missing+=("$package")
    fi
  done
  if ((${#missing[@]} == 0)); then return; fi
  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      say "there is no sudo; as root, run: apt-get install ${missing[*]}"
      exit 1
    fi
    as_root=(sudo)
  fi
  say "installing ${missing[*]}"
  local apt=("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=600)
  "${apt[@]}" update >&2 || say "could not update the package lists; trying with those at hand"
  "${apt[@]}" install -y --no-install-recommends "${missing[@]}" >&2
}

# conda_prefix FOLDER PACKAGE... installs from conda-forge, unless that has been done.
conda_prefix() {
  if [[ -f $1/packages.txt && $(<"$1/packages.txt") == "${*:2}" ]]; then return; fi
  if ! command -v micromamba >/dev/null; then
    say "this needs micromamba, to install from conda-forge: ${*:2}"
    exit 1
  fi
  say "installing ${*:2}"
  micromamba create --yes --quiet --prefix "$1" --override-channels -c conda-forge "${@:2}" >&2
  echo "${*:2}" >"$1/packages.txt"
}

# Names in cmake/dependencies/CMakeLists.txt.
library_needs=(abseil boost cereal highway recast tomlplusplus)
readers_need=(json png pugixml tinygltf tinyobj yaml zlib zstd)
tests_need=(cli11 gtest httplib tbb)

declare -A source_packages=(
  [abseil]=abseil [gtest]=googletest [highway]=highway [httplib]=cpp-httplib [png]=libpng1.6
  [pugixml]=pugixml [recast]=recastnavigation [tbb]=onetbb [yaml]=yaml-cpp [zlib]=zlib [zstd]=libzstd
)
declare -A header_packages=(
  [boost]=libboost-dev [cereal]=libcereal-dev [cli11]=libcli11-dev [json]=nlohmann-json3-dev
  [tinygltf]=libtinygltf-dev [tinyobj]=libtinyobjloader-dev [tomlplusplus]=libtomlplusplus-dev
)

# fetch_source LIBRARY unpacks its Debian source package as build/sources/LIBRARY. apt gets lists of
# its own, from the system's mirrors, so this needs no root and changes none of the system's settings.
fetch_source() {
  local sources=$root/build/sources
  if [[ -d $sources/$1 ]]; then return; fi
  local state=$sources/apt
  local apt=(apt-get -qq -o "Dir::Etc::SourceList=$state/sources.list" -o "Dir::Cache=$state"
    -o "Dir::Etc::SourceParts=$state/parts" -o "Dir::State::Lists=$state/lists"
    -o "APT::Sandbox::User=$(id -un)")
  if [[ -z ${source_lists_are_fresh:-} ]]; then
    mkdir -p "$state/parts" "$state/lists/partial"
    local file
    for file in /etc/apt/sources.list /etc/apt/sources.list.d/{debian,ubuntu}.sources; do
      if [[ ! -f $file ]]; then continue; fi
      sed -E 's/^deb /deb-src /; s/^Types:.*/Types: deb-src/' "$file" >"$state/parts/${file##*/}"
    done
    "${apt[@]}" update >&2
    source_lists_are_fresh=1
  fi
  say "fetching the source of $1"
  rm -rf "$sources/download"
  mkdir "$sources/download"
  (cd "$sources/download" && "${apt[@]}" source --only-source "${source_packages[$1]}" >/dev/null)
  mv "$sources/download"/*/ "$sources/$1"
  rm -r "$sources/download"
}

# build_dependencies NAME TOOLCHAIN_FILE LIBRARY... builds them into build/NAME/prefix.
# BOOST_HEADERS may name a folder that holds a newer boost/ than the host's.
build_dependencies() {
  local folder=$root/build/$1 library libraries=("${@:3}") needed=(cmake ninja-build ccache dpkg-dev)
  for library in "${libraries[@]}"; do needed+=(${header_packages[$library]:-}); done
  install_packages "${needed[@]}"
  for library in "${libraries[@]}"; do
    if [[ -v source_packages[$library] ]]; then fetch_source "$library"; fi
  done
  cmake -S "$root/cmake/dependencies" -B "$folder/dependencies" -GNinja --log-level=WARNING \
    --toolchain "$2" --install-prefix "$folder/prefix" -DCMAKE_CXX_COMPILER_LAUNCHER=ccache \
    -DSOURCES="$root/build/sources" -DBOOST_HEADERS="${BOOST_HEADERS:-/usr/include}" \
    -DLIBRARIES="$(IFS=';' && echo "${libraries[*]}")" >&2
  CMAKE_BUILD_PARALLEL_LEVEL=$jobs cmake --build "$folder/dependencies" >&2
}

# write_notices NAME LIBRARY... prints tusk's licence, and those of the libraries that it holds.
write_notices() {
  local library file
  cat "$root/LICENSE"
  for library in "${@:2}"; do
    file=$root/build/$1/prefix/share/licenses/$library
    if [[ $library == boost ]]; then continue; fi
    printf '\n\n======== %s ========\n\n' "${source_packages[$library]:-${header_packages[$library]%-dev}}"
    cat "$file"
  done
}

# configure_port NAME FOLDER [CMAKE_ARG]... configures tusk with cmake/toolchains/NAME.cmake and the
# libraries in build/NAME/prefix.
configure_port() {
  local prefix=$root/build/$1/prefix
  # shellcheck disable=SC2086  # The flags are several words.
  cmake -S "$root" -B "$2" -GNinja --log-level=WARNING --toolchain "$root/cmake/toolchains/$1.cmake" \
    -DCMAKE_FIND_ROOT_PATH="$prefix" -DCMAKE_PREFIX_PATH="$prefix" -DBoost_DIR="$prefix/lib/cmake/Boost" \
    -DCMAKE_CXX_COMPILER_LAUNCHER=ccache -DTUSK_BUILD_BENCH=OFF "${@:3}" ${TUSK_CMAKE_FLAGS:-} >&2
}

# test_port NAME [CTEST_ARG]... builds everything in build/NAME/tusk and runs the tests.
test_port() {
  local folder=$root/build/$1/tusk
  configure_port "$1" "$folder"
  cmake --build "$folder" -j "$jobs" -- -k 0 >&2
  ctest --test-dir "$folder" -j "$jobs" --output-on-failure --no-tests=error --timeout 1800 \
    --label-exclude long "${@:2}"
}

# Starts a Wine of the checkout's own, until the script ends. Each program would otherwise wait for it.
start_wine() {
  install_packages wine wine64
  export WINEPREFIX=$root/build/windows/wine WINEDEBUG=-all WINEDLLOVERRIDES=mscoree,mshtml=
  export LC_ALL=C.UTF-8  # Wine reads names and arguments in the host's locale.
  mkdir -p "$WINEPREFIX"
  wineserver --persistent </dev/null &>/dev/null || true  # It fails if it is running.
  trap 'wineserver --kill' EXIT
  wineboot </dev/null &>/dev/null
}
