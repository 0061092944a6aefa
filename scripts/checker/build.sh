#!/usr/bin/env bash
# Builds the checker: one HTML file that holds the game's core as WebAssembly, and needs nothing else.
#
#   rustup target add wasm32-unknown-unknown
#   scripts/checker/build.sh [FILE]    # target/checker.html if left out
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
here=$root/scripts/checker
shared=$root/src/server/web/assets/lib
output=${1:-$root/target/checker.html}
target=wasm32-unknown-unknown

if [[ ! -d $(rustc --print target-libdir --target $target) ]]; then
  echo "Rust's $target target is missing. Add it with: rustup target add $target" >&2
  exit 2
fi

# The file is made to be published, so it must not name the builder's home folder.
CARGO_ENCODED_RUSTFLAGS="--remap-path-prefix=$HOME=~" CARGO_PROFILE_RELEASE_OPT_LEVEL=s CARGO_PROFILE_RELEASE_STRIP=true \
  cargo build --manifest-path "$root/Cargo.toml" --target-dir "$root/target/checker" \
  --locked --release --no-default-features --example checker --target $target

# One scope, in this order, so each `import` must be on one line and no two modules may share a name.
modules=("$shared"/{dom,latest,short-key}.js "$here"/{en,ja,words,core,typed,link,verdict,account,forms,main}.js)

while IFS= read -r line; do
  case $line in
    *'<!-- style -->') printf '<style>\n%s\n</style>\n' "$(cat "$here/style.css")" ;;
    *'<!-- core -->')
      printf '<script type="application/wasm" id="core">\n'
      base64 <"$root/target/checker/$target/release/examples/checker.wasm"
      printf '</script>\n'
      ;;
    *'<!-- script -->') printf '<script type="module">\n%s\n</script>\n' "$(sed -e '/^import /d' -e 's/^export //' "${modules[@]}")" ;;
    *) printf '%s\n' "$line" ;;
  esac
done <"$here/page.html" >"$output"
echo "$output"
