#!/usr/bin/env bash
# Installs mekuri outside the checkout, from its packaged crate and from git, and tries both binaries.
#
#   tests/system/install.sh            both installs; the one from git is of the last commit
#   tests/system/install.sh BINARY     only the checks, on a binary that is already there
#
# Both installs use the dev build in $CARGO_TARGET_DIR (default: the checkout's target), so few crates are built again.
set -euo pipefail
shopt -s inherit_errexit

checkout=$(realpath "$(dirname "$0")/../..")
CARGO_TARGET_DIR=$(realpath -m "${CARGO_TARGET_DIR:-$checkout/target}")
export CARGO_TARGET_DIR
unset "${!MEKURI_@}"
work=$(mktemp -d)
server=
trap '[[ -z $server ]] || kill "$server" 2>/dev/null || true; rm -rf "$work"' EXIT

die() {
  echo "install.sh: $1" >&2
  exit 1
}

# A release build embeds the pages. With this feature a dev build does too, in a fraction of the time.
cargo_install() {
  (cd "$work" && cargo install --locked --debug --features rust-embed/debug-embed "$@")
}

install_from_crate() {
  local id
  (cd "$checkout" && cargo package --locked --allow-dirty --no-verify)
  id=$(cd "$checkout" && cargo pkgid)
  mkdir "$work/source"
  # -m dates the files now, or cargo could take an earlier build for current.
  tar -xzmf "$CARGO_TARGET_DIR/package/obousan-mekuri-${id##*[#@]}.crate" -C "$work/source" --strip-components 1
  cargo_install --path source --root crate
  rm -rf "$work/source"
}

install_from_git() {
  cargo_install --git "file://$checkout" --root git obousan-mekuri
}

fetch() {
  curl --silent --show-error --fail --max-time 30 --noproxy '*' "$url$1" "${@:2}" || die "no good reply for $1"
}

start() {
  : >"$work/out"
  (cd "$(mktemp -d -p "$work")" && exec "$1" --listen 127.0.0.1:0 --log warn >"$work/out") &
  server=$!
  for _ in {1..300}; do
    url=$(sed -n 's/^listening on //p' "$work/out")
    [[ -z $url ]] || return 0
    sleep 0.1
  done
  die "$1 did not start"
}

check_docs() {
  local links link
  fetch /openapi.json | jq -e '.paths["/v1/games"]' >/dev/null
  links=$(fetch /docs/ | grep -oP '(src|href)="(\./)?\K[^"]+')
  [[ $links == *swagger-ui-bundle.js* ]] || die "/docs/ is not Swagger UI"
  for link in $links; do
    fetch "/docs/$link" -o /dev/null
  done
}

# Scripts import one another, so the page's own links would not reach them all.
check_table() {
  local assets=$checkout/src/server/web/assets files file
  [[ $(fetch /) == *"$url/preview.png"* ]] || die "/ is not the web table"
  files=$(git -C "$assets" ls-files)
  for file in $files; do
    fetch "/assets/$file" | cmp - "$assets/$file"
  done
}

check_game() {
  local made game token
  made=$(fetch /v1/games -d '{"players": ["Aki", "Ben", "Chie"]}')
  game=/v1/games/$(jq -r .game.id <<<"$made")
  token=$(jq -r .token <<<"$made")
  for _ in {1..101}; do
    fetch "$game/draws" -H "Authorization: Bearer $token" -d '{}' -o /dev/null
  done
  [[ $(fetch "$game/audit" | jq -r .verdict) == verified ]] || die "the game did not end verified"
  [[ $(fetch "$game/transcript") == *Chie* ]] || die "the game has no transcript"
}

check() {
  start "$1"
  check_docs
  check_table
  check_game
  kill "$server"
  wait "$server"
  server=
  echo "$1 serves the API, the docs and the web table, and played a game"
}

if (($#)); then
  check "$(realpath "$1")"
else
  install_from_crate
  install_from_git
  check "$work/crate/bin/mekuri"
  check "$work/git/bin/mekuri"
fi
