#!/usr/bin/env bash
# Asks whether going first helps, under each preset.
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/common.sh"

for rules in obousan classic; do
  api /simulations -d "{\"players\": 4, \"rules\": \"$rules\", \"first\": 0, \"games\": 20000}" |
    jq -r 'def percent: "\(. * 1000 | round / 10)%";
      "\(.rules): seats win \(.win_share | map(percent) | join(" ")), and \(.tie_rate | percent) of games are tied"'
done
