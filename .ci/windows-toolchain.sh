#!/usr/bin/env bash
# Runs a command with a Rust that builds for x86_64-pc-windows-gnu. conda-forge has no standard library for that target,
# so it is built from its source. With rustup, `rustup target add x86_64-pc-windows-gnu` does all of this.
set -euo pipefail
cross=$(realpath "$(dirname "$0")/../target/cross")
target=x86_64-pc-windows-gnu
export PATH=$cross/bin:$PATH RUSTC_BOOTSTRAP=1

libraries=$cross/lib/rustlib/$target/lib
if [[ ! -f $libraries/rsend.o ]]; then
  mkdir -p "$libraries"
  for name in rsbegin rsend; do
    rustc --target $target --emit obj -o "$libraries/$name.o" "$cross/lib/rustlib/src/rust/library/rtstartup/$name.rs"
  done
fi

# The checker's target has a standard library already, but cargo builds it too when this is set.
CARGO_UNSTABLE_BUILD_STD=std,panic_abort exec "$@"
