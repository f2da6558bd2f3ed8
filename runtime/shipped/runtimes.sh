#!/usr/bin/env bash
# Builds the runtimes that games are shipped in on Windows and the web. `./dev runtimes` installs the packages that it
# needs, and runs it from the project's root. Toolchains and libraries are kept in the user's cache, for every checkout.
set -euo pipefail

cache=${XDG_CACHE_HOME:-$HOME/.cache}/engine-run
here=$PWD/runtime/shipped
source_packages=(libsdl2 libsdl2-image libsdl2-mixer libsdl2-ttf freetype lua5.4 cjson zlib expat libzstd libogg libvorbis)

# Takes a package, and apt's options. A mirror may list a version that it does not have, so older ones are tried next.
download_source() {
  local package=$1 version
  shift
  for version in $(apt-cache "$@" showsrc --only-source "$package" | sed -n 's/^Version: //p' | sort -rV); do
    if apt-get "$@" source --download-only --only-source "$package=$version" >/dev/null 2>&1; then
      echo "  $package $version"
      return
    fi
    echo "warning: the source of $package $version could not be fetched" >&2
  done
  return 1
}

# apt keeps its lists in the cache too, so the system's set-up is untouched.
fetch_sources() {
  local sources=$cache/sources state=$cache/apt package file
  [[ -f $sources/packages && $(<"$sources/packages") == "${source_packages[*]}" ]] && return
  echo "Fetching the libraries' sources"
  rm -rf "$sources" "$state"
  mkdir -p "$sources" "$state"/{parts,downloads,lists/partial}
  for file in /etc/apt/sources.list /etc/apt/sources.list.d/{debian,ubuntu}.sources; do
    [[ ! -f $file ]] || sed -E '/^deb-src /d; s/^deb /deb-src /; s/^Types:.*/Types: deb-src/' "$file" >"$state/parts/${file##*/}"
  done
  local options=(-qq -o Dir::Etc::SourceList=/dev/null -o Dir::Etc::SourceParts="$state/parts"
    -o Dir::State::Lists="$state/lists" -o Dir::Cache="$state" -o APT::Sandbox::User="$(id -un)" -o Debug::NoLocking=true)
  apt-get "${options[@]}" update
  for package in "${source_packages[@]}"; do
    (cd "$state/downloads" && download_source "$package" "${options[@]}")
    dpkg-source --no-check --extract "$state/downloads/$package"_*.dsc "$sources/$package" >/dev/null
  done
  rm -rf "$state"
  echo "${source_packages[*]}" >"$sources/packages"
}

# Takes a folder of the cache, and a package of conda-forge.
provide_from_conda() {
  [[ -f $cache/$1/complete ]] && return
  if ! command -v micromamba >/dev/null; then
    echo "error: the web runtime needs micromamba, to install $2 from conda-forge" >&2
    exit 1
  fi
  echo "Installing $2 in $cache/$1"
  rm -rf "${cache:?}/$1"
  micromamba create --quiet --yes --prefix "$cache/$1" --override-channels --channel conda-forge "$2"
  touch "$cache/$1/complete"
}

# The binaryen that comes with it cannot link an optimised program. Its folder has a clang and a python of its own, so
# it goes last on the PATH.
provide_emscripten() {
  provide_from_conda emscripten emscripten=4.0.9
  provide_from_conda binaryen binaryen=121
  export PATH=$PATH:$cache/emscripten/bin EM_BINARYEN_ROOT=$cache/binaryen EMSDK_PYTHON=$cache/emscripten/bin/python3
}

build_runtime() {
  local target=$1 recipe prefix
  recipe=$(cat "$here"/libraries/* "$here/$target/toolchain.cmake" | sha256sum | cut -c -12)
  prefix=$cache/libraries/$target-$recipe
  set -- cmake -G Ninja --log-level=WARNING -DCMAKE_TOOLCHAIN_FILE="$here/$target/toolchain.cmake"
  if [[ ! -d $prefix ]]; then
    echo "Building the libraries for $target"
    rm -rf "$cache/libraries/$target"-*
    "$@" -S "$here/libraries" -B "$prefix.build" -DSOURCES="$cache/sources" >/dev/null
    cmake --build "$prefix.build" --parallel "$JOBS"
    cmake --install "$prefix.build" --prefix "$prefix.new" >/dev/null
    mv "$prefix.new" "$prefix"
    rm -rf "$prefix.build"
  fi
  echo "Building the runtime for $target"
  "$@" -B "build/cross/$target" -DENGINE_LIBRARIES="$prefix" -DENGINE_RUNTIMES="$PWD/build/runtimes" ${CI:+-DENGINE_WERROR=ON} >/dev/null
  cmake --build "build/cross/$target" --parallel "$JOBS"
}

fetch_sources
for target in "$@"; do
  [[ $target != web ]] || provide_emscripten
  build_runtime "$target"
done
