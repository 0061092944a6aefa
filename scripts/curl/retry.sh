#!/usr/bin/env bash
# Sends one draw twice with the same Idempotency-Key, as after a lost reply. One card is turned.
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/common.sh"

reply=$(api /games -d '{"players": 3}')
id=$(jq -r .game.id <<<"$reply")
token=$(jq -r .token <<<"$reply")
key=$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')

draw() {
  api "/games/$id/draws" -H "Authorization: Bearer $token" -H "Idempotency-Key: $key" -d '{"deck": 2}'
}

first=$(draw)
second=$(draw)
[[ $first == "$second" ]] || fail "the retry got another reply"

drawn=$(api "/games/$id" | jq .table.drawn)
((drawn == 1)) || fail "$drawn cards were turned"
echo "two requests, the same reply, one card: $(jq -r '.cards[0].poet_romaji' <<<"$first")"
