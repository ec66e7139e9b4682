# What the WebAssembly port and the JavaScript package share.
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

# prepare_wasm [LIBRARY]... gets Emscripten, and builds tusk's dependencies and any more.
prepare_wasm() {
  if ! command -v em-config >/dev/null; then
    # conda-forge pairs its Emscripten 4 with a Binaryen too old to link an optimised build.
    conda_prefix "$root/build/wasm/emscripten" emscripten=3.1.58
    PATH=$PATH:$root/build/wasm/emscripten/bin
  fi
  build_dependencies wasm "$root/cmake/toolchains/wasm.cmake" \
    "${library_needs[@]}" "${readers_need[@]}" "$@"
  # Debian's Abseil asks for a libatomic, which WebAssembly neither has nor needs.
  local targets=$root/build/wasm/prefix/lib/cmake/absl/abslTargets.cmake
  if grep -q -e -latomic "$targets"; then
    sed -i -E 's/-Wl,--push-state,--as-needed;[^;]*-latomic>?;-Wl,--pop-state//g' "$targets"
  fi
}

# configure_wasm FOLDER [CMAKE_ARG]...   CMake would warn that the shared library becomes a static one.
configure_wasm() {
  configure_port wasm "$@" -Wno-dev -DTUSK_USE_TBB=OFF -DTUSK_INSTALL=OFF
}

write_wasm_notices() {
  local emscripten
  emscripten=$(em-config EMSCRIPTEN_ROOT)
  write_notices wasm "${library_needs[@]}" "${readers_need[@]}"
  printf '\n\n======== emscripten ========\n\n%s\n' "$(<"$emscripten/LICENSE")"
  printf '\n\n======== musl ========\n\n%s\n' "$(<"$emscripten/system/lib/libc/musl/COPYRIGHT")"
}
