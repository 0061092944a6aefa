#!/usr/bin/env bash
# play.sh [SEED] plays a whole game and prints its id, seed and scores. With no seed it is sealed.
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/common.sh"

body=$(jq -n --arg seed "${1:-}" '{players: ["Aki", "Ben", "Chie"]} + if $seed == "" then {} else {$seed} end')
reply=$(api /games -d "$body")
id=$(jq -r .game.id <<<"$reply")
token=$(jq -r .token <<<"$reply")

# Any deck with cards will do. This takes turns among them, and is empty once the game is over.
# shellcheck disable=SC2016 # The variable is jq's.
next_draw='.game | select(.status == "playing")
  | (.table.decks | to_entries | map(select(.value > 0).key)) as $decks
  | {deck: $decks[.table.drawn % ($decks | length)], expected_version: .version}'

while draw=$(jq -c "$next_draw" <<<"$reply") && [[ $draw ]]; do
  reply=$(api "/games/$id/draws" -H "Authorization: Bearer $token" -d "$draw")
done

jq -ce '.game | select(.status == "finished") | {id, seed, scores: .result.scores}' <<<"$reply"
