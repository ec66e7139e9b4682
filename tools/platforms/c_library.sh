# Builds the C library with all its dependencies inside, for a game to take as one file.

# build_c_library linux|windows|arm leaves it in build/c-library/NAME, and tests it there.
build_c_library() {
  local name=$1 compiler tools='' run=() held=("${library_needs[@]}" "${readers_need[@]}")
  local shared=libtusk_c.so exe='' may_need='libc\.so|libm\.so|ld-linux'
  case $name in
    linux)
      install_packages g++
      compiler=gcc
      ;;
    arm)
      install_packages g++-aarch64-linux-gnu qemu-user
      tools=aarch64-linux-gnu- compiler=${tools}gcc run=(qemu-aarch64 -L /usr/aarch64-linux-gnu)
      ;;
    windows)
      install_packages g++-mingw-w64-x86-64-posix
      start_wine
      tools=x86_64-w64-mingw32- compiler=${tools}gcc-posix run=(wine)
      shared=tusk_c.dll exe=.exe may_need='KERNEL32|ADVAPI32|msvcrt'
      ;;
    *)
      say "no C library for \"$name\"; there are: arm linux windows"
      exit 2
      ;;
  esac
  local folder=$root/build/$name/c-library out=$root/build/c-library/$name
  build_dependencies "$name" "$root/cmake/toolchains/$name.cmake" "${held[@]}"
  # oneTBB is left out: a second copy in a game's process would not share the first one's threads.
  configure_port "$name" "$folder" -DTUSK_BUILD_TOOLS=OFF -DTUSK_BUILD_IO=ON -DTUSK_USE_TBB=OFF \
    -DCMAKE_PLATFORM_NO_VERSIONED_SONAME=ON
  cmake --build "$folder" -j "$jobs" --target tusk_c tusk_c_static >&2

  rm -rf "$out"
  mkdir -p "$out/lib" "$out/include/tusk"
  cp "$root/worker/include/tusk/c_api.h" "$out/include/tusk"
  "${tools}strip" -o "$out/lib/$shared" "$(find "$folder/lib" "$folder/bin" -name "$shared" 2>/dev/null)"
  merge_archives "$folder" "$root/build/$name/prefix/lib" "$out/lib/libtusk_c.a"
  write_notices "$name" "${held[@]}" >"$out/NOTICES.txt"
  if [[ $name == windows ]]; then
    printf '\n\n======== mingw-w64 ========\n\n' >>"$out/NOTICES.txt"
    cat /usr/share/doc/mingw-w64-common/copyright >>"$out/NOTICES.txt"
  fi
  check_c_library "$out"
  say "built $out"
}

# merge_archives BUILD_FOLDER LIBRARY_FOLDER OUTPUT links all that the C API uses into one object, in
# which only its functions are global. A game's own zlib or Abseil then cannot clash with these.
# Windows objects cannot be linked in part, so there the archives are only joined.
merge_archives() {
  local own others merged=$1/tusk_c.o
  mapfile -t own < <(find "$1" -name 'libtusk*.a' ! -name libtusk_c_static.a)
  mapfile -t others < <(find "$2" -maxdepth 1 -name '*.a' ! -name 'libgtest*' ! -name 'libgmock*' ! -name 'libtbb*')
  if [[ $name == windows ]]; then
    {
      echo "create $3"
      printf 'addlib %s\n' "$1/worker/c/libtusk_c_static.a" "${own[@]}" "${others[@]}"
      echo save
    } | "${tools}ar" -M
    return
  fi
  "${tools}ld" -r --force-group-allocation -o "$merged" --whole-archive "$1/worker/c/libtusk_c_static.a" \
    --no-whole-archive --start-group "${own[@]}" "${others[@]}" --end-group
  "${tools}objcopy" --wildcard --keep-global-symbol='tusk_*' "$merged"
  # GCC's unique symbols cannot be made local, so they get names of their own.
  "${tools}nm" "$merged" | awk '$2 == "u" { print $3, "tusk_private" $3 }' >"$merged.names"
  "${tools}objcopy" --redefine-syms="$merged.names" "$merged"
  "${tools}ar" rcs "$3" "$merged"
}

# Runs the C API's test against each of the two, with nothing else of tusk's in sight.
check_c_library() {
  local needed
  needed=$("${tools}objdump" -p "$1/lib/$shared" | awk '/NEEDED|DLL Name/ { print $NF }')
  if grep -vE "^($may_need)" <<<"$needed" >&2; then
    say "$shared needs the libraries above"
    exit 1
  fi
  if [[ $name != windows ]] && "${tools}nm" -A -g --defined-only "$1/lib/libtusk_c.a" | grep -v ' tusk_' >&2; then
    say "libtusk_c.a shows the names above"
    exit 1
  fi
  local test=("$compiler" -std=c99 "-I$1/include" "-DTOWN=\"$root/examples/town.geojson\""
    "-DFIXTURES=\"$root/tests/fixtures\"" "$root/tests/worker/c/c_api_test.c") scratch=$folder/check
  rm -rf "$scratch"
  mkdir "$scratch"
  cp "$1/lib/$shared" "$scratch"
  (
    cd "$scratch"
    "${test[@]}" -o "shared$exe" -L. -ltusk_c -lm
    LD_LIBRARY_PATH=. "${run[@]}" "./shared$exe"
    "${test[@]}" -o "static$exe" -DTUSK_C_STATIC "$1/lib/libtusk_c.a" -lstdc++ -lm -pthread ${exe:+-static}
    "${run[@]}" "./static$exe"
  )
}
