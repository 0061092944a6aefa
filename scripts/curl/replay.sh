#!/usr/bin/env bash
# replay.sh [ID] replays an ended game from its log and from its seed. With no id, it plays one first.
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/common.sh"

id=${1:-$("$(dirname "$0")/play.sh" | jq -r .id)}

from_log=$(api "/games/$id/replay")
script=$(jq -c .script <<<"$from_log")
from_seed=$(api /replays -d "$script")

# Only a log knows who made each draw.
course='{steps: .steps | map(del(.by)), table, result}'
[[ $(jq -S "$course" <<<"$from_log") == "$(jq -S "$course" <<<"$from_seed")" ]] || fail "the replays differ"

echo "script: $script"
jq -r '"the log and the seed give the same \(.steps | length) draws, and the scores \(.result.scores)"' <<<"$from_seed"
