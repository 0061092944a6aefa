#!/usr/bin/env bash
# Makes the downloads in target/dist/: for each target an archive and a wheel, which hold the same binary.
#
#   scripts/dist/build.sh [TARGET...]    # Linux and Windows on x86-64 if left out
#
# docs/downloads.md lists what it needs.
set -euo pipefail
shopt -s inherit_errexit
root=$(cd "$(dirname "$0")/../.." && pwd)
here=$root/scripts/dist
dist=$root/target/dist
(($#)) || set -- x86_64-unknown-linux-gnu x86_64-pc-windows-gnu

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p "$dist"
id=$(cargo pkgid --manifest-path "$root/Cargo.toml")
version=${id##*[#@]}
"$root/scripts/checker/build.sh" "$work/checker.html" >/dev/null

# The binaries are made to be published, so they must not name the builder's home folder.
export CARGO_ENCODED_RUSTFLAGS="--remap-path-prefix=$HOME=~"
export CFLAGS="${CFLAGS:-} -ffile-prefix-map=$HOME=~"

# Prints the path of the wheel.
build_wheel() {
  local options=()
  # Zig links against glibc 2.17, whatever this machine has.
  [[ $1 != *-linux-* ]] || options=(--zig --compatibility manylinux2014)
  (cd "$here" && maturin build --release --target "$1" --out "$work/$1" ${options[@]+"${options[@]}"}) >&2
  echo "$work/$1"/*.whl
}

with_windows_line_ends() { sed 's/$/\r/' "$1"; }

for target; do
  wheel=$(build_wheel "$target")
  cp "$wheel" "$dist/"
  case $target in
    *-windows-*) system=windows ;;
    *-apple-*) system=macos ;;
    *) system=linux ;;
  esac
  name=mekuri-$version-$system-${target%%-*}
  mkdir "$work/$name"
  unzip -q -j "$wheel" '*/scripts/mekuri*' -d "$work/$name"
  cp "$work/checker.html" "$work/$name/"
  if [[ $system == windows ]]; then
    with_windows_line_ends "$here/play.cmd" >"$work/$name/play.cmd"
    # Without the mark, an older Notepad reads the Japanese as Shift JIS.
    { printf '\357\273\277' && with_windows_line_ends "$here/README.txt"; } >"$work/$name/README.txt"
    rm -f "$dist/$name.zip"
    (cd "$work/$name" && zip -q "$dist/$name.zip" ./*)
  else
    # The Finder runs a file with this ending when it is double-clicked.
    [[ $system == macos ]] && starter=play.command || starter=play.sh
    cp "$here/play.sh" "$work/$name/$starter"
    cp "$here/README.txt" "$work/$name/"
    chmod 755 "$work/$name/mekuri" "$work/$name/$starter"
    tar -czf "$dist/$name.tar.gz" -C "$work" "$name"
  fi
done

cd "$dist"
shasum --algorithm 256 ./*mekuri-"$version"-* | sed 's# \./# #' >SHA256SUMS
cat SHA256SUMS
