# shellcheck shell=bash
# A real server for a test script, with a scratch folder. Both go when the script ends.

set -euo pipefail
shopt -s inherit_errexit

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
binary=${MEKURI_BIN:-$root/target/debug/mekuri}
server=
export CONTRACT_ADMIN_TOKEN=the-admin-token-of-the-contract-tests

fail() {
  echo "FAILED: $*" >&2
  exit 1
}

step() {
  echo "== [${SECONDS}s] $*"
}

# Serves the games of $scratch/data and exports MEKURI_URL.
start_server() {
  : >"$scratch/ready"
  mekuri serve --listen 127.0.0.1:0 --data "$scratch/data" --log warn --admin-token "$CONTRACT_ADMIN_TOKEN" \
    >"$scratch/ready" 2>>"$scratch/server.log" &
  server=$!
  for _ in {1..300}; do
    MEKURI_URL=$(sed -n 's/^listening on //p' "$scratch/ready")
    if [[ $MEKURI_URL ]]; then
      export MEKURI_URL
      return
    fi
    kill -0 "$server" 2>/dev/null || break
    sleep 0.1
  done
  fail "the server did not start"
}

# stop_server SIGNAL
stop_server() {
  kill "-$1" "$server" 2>/dev/null || true
  wait "$server" 2>/dev/null || true
  server=
}

clean_up() {
  local status=$?
  [[ ! $server ]] || stop_server KILL
  if ((status != 0)) && [[ -s $scratch/server.log ]]; then
    echo "The server's log ends:" >&2
    tail -n 20 "$scratch/server.log" >&2
  fi
  rm -rf "$scratch"
}

[[ -x $binary ]] || fail "there is no binary at $binary; run cargo build, or set MEKURI_BIN"
scratch=$(mktemp -d)
trap clean_up EXIT

mkdir "$scratch/bin"
ln -s "$(realpath "$binary")" "$scratch/bin/mekuri"
PATH=$scratch/bin:$PATH

# The caller's own settings, such as a database, must not reach this server.
unset "${!MEKURI_@}"
