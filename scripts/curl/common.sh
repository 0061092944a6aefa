# shellcheck shell=bash
# What the examples share. They need bash, curl 7.76 or later, and jq.

set -euo pipefail
shopt -s inherit_errexit 2>/dev/null || true # The bash of macOS lacks it.

url=${MEKURI_URL:-http://127.0.0.1:8080}

fail() {
  echo "${0##*/}: $*" >&2
  exit 1
}

# api PATH [CURL OPTION]... prints the reply, or fails with the server's problem.
api() {
  local reply
  reply=$(curl --silent --show-error --fail-with-body --max-time 60 "$url/v1$1" "${@:2}") || fail "$1: ${reply:-no reply}"
  printf '%s\n' "$reply"
}
