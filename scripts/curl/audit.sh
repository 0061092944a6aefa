#!/usr/bin/env bash
# audit.sh [ID] audits the record of a finished game, then a forged copy. With no id, it plays one first.
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/common.sh"

id=${1:-$("$(dirname "$0")/play.sh" | jq -r .id)}
record=$(api "/games/$id/record")

verdict=$(api /audits --data-binary @- <<<"$record" | jq -r .verdict)
echo "the record: $verdict"
[[ $verdict == verified ]] || fail "expected verified"

audit=$(jq '.events[-1].scores[0] |= (. + 1) % 102' <<<"$record" | api /audits --data-binary @-)
jq -r '"with one score changed: \(.verdict) at event \(.fault.seq): \(.fault.detail)"' <<<"$audit"
[[ $(jq -r .verdict <<<"$audit") == invalid ]] || fail "expected invalid"
