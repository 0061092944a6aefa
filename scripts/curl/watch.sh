#!/usr/bin/env bash
# watch.sh [ID] prints the event stream of a game until it ends. With no id, it sets dolls playing.
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/common.sh"

id=${1:-}
if [[ ! $id ]]; then
  reply=$(api /games -d '{"players": [{"role": "doll"}, {"role": "doll"}, {"role": "doll"}], "auto_start": false}')
  id=$(jq -r .game.id <<<"$reply")
  token=$(jq -r .token <<<"$reply")
  (sleep 1 && api "/games/$id/start" -H "Authorization: Bearer $token" -d '{}' >/dev/null) &
fi

# To resume, send the last seq seen as Last-Event-ID.
curl --silent --show-error --fail --no-buffer "$url/v1/games/$id/stream" |
  jq --raw-input --raw-output --unbuffered '
    select(startswith("data: ")) | .[6:] | fromjson
    | "\(.seq). " + if .type == "drew" then "seat \(.seat) turns card \(.card) (\(.kind))"
      elif .type == "finished" then "finished with scores \(.scores)"
      else .type end'
