#!/usr/bin/env bash
# Runs scripts/curl/ and the commands in the docs against a real server, and kills one to see that its games last.
# It needs curl, jq, and a python3 with scripts/verifier/requirements.txt. $MEKURI_BIN names the binary.
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/server.sh"
cd "$root"

# blocks LANGUAGE PAGE prints a page's fenced blocks in that language.
blocks() {
  awk -v fence='```'"$1" '/^```/ { inside = ($0 == fence); next } inside' "$2"
}

# Runs a page's `sh` blocks as one script. The lines of its `text` blocks must all be printed, in order; `…` is any text.
run_page() {
  local shown printed
  blocks sh "$1" >"$scratch/page.sh"
  [[ -s $scratch/page.sh ]] || fail "$1 has no commands"
  TMPDIR=$scratch timeout 180 bash -euo pipefail "$scratch/page.sh" >"$scratch/printed" </dev/null ||
    fail "a command of $1 failed after printing: $(tail -n 5 "$scratch/printed")"

  while read -r shown; do
    while read -r -u 3 printed; do
      [[ $printed != "$shown" ]] || continue 2
      [[ $shown != *…* || $printed != "${shown%%…*}"*"${shown##*…}" ]] || continue 2
    done
    fail "$1 shows a line that its commands do not print there: $shown"
  done < <(blocks text "$1") 3<"$scratch/printed"
}

get() {
  curl --silent --show-error --fail-with-body --max-time 60 "$MEKURI_URL/v1$1"
}

start_server

for example in scripts/curl/*.sh; do
  [[ $example != */common.sh ]] || continue
  step "$example"
  timeout 180 "$example" | tail -n 2
done

for page in docs/api.md docs/command-line.md docs/disputes.md docs/scripts.md; do
  step "$page"
  run_page "$page"
done

step "the README's game"
blocks sh README.md | sed -n '/^url=/,/the same result/p' | bash -euo pipefail >"$scratch/printed"
[[ $(grep -c ' turns ' "$scratch/printed") == 101 && $(tail -n 2 "$scratch/printed" | uniq -d) == '{"scores":'* ]] ||
  fail "the README's game and its replay do not agree"

step "a game outlives kill -9"
played=$(scripts/curl/play.sh)
id=$(jq -r .id <<<"$played")
replay=$(get "/games/$id/replay")
record=$(get "/games/$id/record")
stop_server KILL
start_server

[[ $(get "/games/$id/record") == "$record" ]] || fail "the record changed"
[[ $(get "/games/$id/replay") == "$replay" ]] || fail "the replay from the log changed"
[[ $(get "/games/$id/audit" | jq -r .verdict) == verified ]] || fail "the game is no longer verified"
scripts/curl/replay.sh "$id"

# The seed and scores are the ones printed before the kill, and no server takes part.
jq --argjson played "$played" '.script + {seed: $played.seed, expect: {scores: $played.scores}}' <<<"$replay" |
  mekuri replay - --json >"$scratch/from-seed.json"
[[ $(jq -S .steps "$scratch/from-seed.json") == "$(jq -S '.steps | map(del(.by))' <<<"$replay")" ]] ||
  fail "the replay from the seed differs"

step passed
