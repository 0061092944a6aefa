#!/usr/bin/env bash
# Two guests take open seats, the host starts with entropy, and each turn is drawn with its own token.
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/common.sh"

reply=$(api /games -d '{"players": ["Aki", {"role": "open"}, {"role": "open"}], "auto_start": false}')
id=$(jq -r .game.id <<<"$reply")
host=$(jq -r .token <<<"$reply")
tokens=("$host")
jq -r '.game | "game \(.id) is \(.status), with commitment \(.commitment)"' <<<"$reply"

for name in Ben Chie; do
  reply=$(api "/games/$id/join" -d "{\"name\": \"$name\"}")
  seat=$(jq .seat <<<"$reply")
  tokens[seat]=$(jq -r .token <<<"$reply")
  echo "$name takes seat $seat"
done

# Entropy given after seeing the commitment shows the giver that nobody picked the deal.
entropy=$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')
reply=$(api "/games/$id/start" -H "Authorization: Bearer $host" -d "{\"entropy\": \"$entropy\"}")

for _ in 1 2 3 4 5 6; do
  turn=$(jq .game.table.turn <<<"$reply")
  reply=$(api "/games/$id/draws" -H "Authorization: Bearer ${tokens[turn]}" -d "{\"seat\": $turn}")
  jq -r '"\(.game.seats[.events[0].seat].name) turns \(.cards[0].poet_romaji) (\(.cards[0].kind))"' <<<"$reply"
done

api "/games/$id/abandon" -H "Authorization: Bearer $host" -d '{}' | jq -r '.game | "\(.status); the seed was \(.seed)"'
