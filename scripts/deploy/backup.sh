#!/usr/bin/env bash
# Takes an export from a running server, checks it, and only then removes the oldest: backup.sh FOLDER [HOW_MANY]
#
# It needs MEKURI_ADMIN_TOKEN, and the key file where `mekuri` looks for it (MEKURI_DATA or MEKURI_KEY_FILE).
# MEKURI_URL names the server, and MEKURI_BIN the command.
set -euo pipefail

folder=${1:?give the folder for the backups} keep=${2:-7}
[[ $keep =~ ^[1-9][0-9]*$ ]] || {
  echo "backup.sh: the number of backups to keep must be 1 or more" >&2
  exit 2
}

# An export holds the secrets of games in play.
umask 077
mkdir -p "$folder"
partial=$(mktemp "$folder/partial-XXXXXX")
trap 'rm -f "$partial"' EXIT

# The token goes in on standard input, where `ps` cannot show it.
curl --silent --show-error --fail --header @- --output "$partial" "${MEKURI_URL:-http://127.0.0.1:8080}/v1/export" \
  <<<"Authorization: Bearer ${MEKURI_ADMIN_TOKEN:?set it to the admin token of the server}"
"${MEKURI_BIN:-mekuri}" check "$partial"

backup=$folder/games-$(date -u +%Y%m%dT%H%M%SZ).export
mv "$partial" "$backup"
sync "$backup" "$folder"
echo "saved $backup"

backups=("$folder"/games-*.export)
if ((${#backups[@]} > keep)); then
  rm -- "${backups[@]:0:${#backups[@]}-keep}"
fi
