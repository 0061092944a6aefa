#!/usr/bin/env bash
# Holds a real server to openapi/openapi.json: run.sh [CHECK]..., by default all.
# It needs Node, Go, Java, and a virtualenv with the requirements.txt beside it. $MEKURI_BIN names the binary.
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/server.sh"

here=$root/tests/contract
document=$root/openapi/openapi.json

install_packages() {
  npm ci --no-audit --no-fund --ignore-scripts --loglevel error
}

# play DRAWS COMMAND...
# An example fails by itself unless its game is verified. This checks that it also saw the guests draw, and the end.
play() {
  timeout 120 "${@:2}" "$MEKURI_URL" >"$scratch/played"
  [[ $(grep -c 'turns card' "$scratch/played") == "$1" ]] || fail "the client did not see $1 draws"
  grep -q 'by guest' "$scratch/played" || fail "no guest drew"
  tail -n 2 "$scratch/played"
}

check_lint() {
  cd "$here"
  install_packages
  REDOCLY_TELEMETRY=off REDOCLY_SUPPRESS_UPDATE_NOTICE=true npx --no-install redocly lint --format stylish "$document"
}

check_typescript() {
  cd "$root/scripts/clients/typescript"
  install_packages
  npm run --silent build
  if sed 's|//.*||; /^ *\/\*\*/d' play.ts | grep -nE '\b(as|any)\b|[])a-z]![^=]' || grep -n '@ts-' play.ts; then
    fail "play.ts evades the type checker"
  fi
  play 101 node dist/play.js
}

# The JavaScript client, as someone who has only its package would use it.
check_package() {
  local client=$root/src/server/web/assets/client
  (cd "$root/scripts/clients/typescript" && install_packages >&2 && node client-schema.js) | cmp - "$client/schema.ts" ||
    fail "the client's types are not the document's; run npm run types"
  mkdir "$scratch/package"
  cd "$scratch/package"
  npm pack --silent "$client"
  echo '{"private": true, "type": "module"}' >package.json
  npm install --offline --no-audit --no-fund --loglevel error ./*.tgz
  cp "$here/package.ts" .
  "$root/node_modules/.bin/tsc" --strict --target es2022 --module nodenext --types node \
    --typeRoots "$root/node_modules/@types" package.ts
  timeout 120 node package.js "$MEKURI_URL"
}

check_python() {
  cd "$root/scripts/clients/python"
  ./generate.sh
  ruff check play.py "$here"
  ruff format --check play.py "$here"
  mypy --strict play.py "$here"/*.py
  if grep -nE '\b(cast|Any)\b|type: *ignore' play.py; then
    fail "play.py evades the type checker"
  fi
  play 101 python play.py
  PYTHONPATH=$PWD python "$here/round_trip.py" "$MEKURI_URL"
}

check_go() {
  cd "$root/scripts/clients/go"
  ./generate.sh
  go vet .
  [[ ! $(gofmt -l play.go) ]] || fail "play.go is not formatted"
  go build -o "$scratch/play" .
  play 202 "$scratch/play"
  grep -q '^Chie: won . of 2' "$scratch/played" || fail "a guest is not in the standings of both games"
}

check_chat() {
  local bot=$root/scripts/clients/chat/bot.py
  mypy --strict "$bot"
  python "$here/chat.py" "$MEKURI_URL"
}

# Two more generators, with no options: their TypeScript must be strict, and a stream must be of events.
check_types() {
  cd "$here"
  install_packages
  JAVA_OPTS=-Dlog.level=error openapi-generator-cli generate -g typescript-fetch -i "$document" -o "$scratch/fetch" \
    >/dev/null
  npx --no-install openapi-ts --silent --input "$document" --output "$scratch/hey-api"
  cat >"$scratch/stream.ts" <<'END'
import { streamEvents } from "./hey-api";
const { stream } = await streamEvents({ path: { id: "" }, query: { steps: true } });
for await (const event of stream) if (event && event.type === "drew") console.log(event.step?.text);
END
  npx --no-install tsc --strict --noEmit --target es2022 --module preserve "$scratch/fetch/index.ts" "$scratch/stream.ts"
}

# fuzz PHASES [OPTION]...
fuzz() {
  : >"$CONTRACT_REPLIES"
  PYTHONHASHSEED=0 PYTHONPATH=$here SCHEMATHESIS_HOOKS=$here/hooks.py timeout 600 \
    schemathesis --config-file "$here/schemathesis.toml" run "$document" --url "$MEKURI_URL" --phases "$@"
}

# expect_reply 'METHOD PATH STATUS'
expect_reply() {
  local count
  count=$(grep -cxF "$1" "$CONTRACT_REPLIES") || fail "schemathesis never got: $1"
  echo "$count times: $1"
}

check_schemathesis() {
  cd "$scratch"
  export CONTRACT_REPLIES=$scratch/replies

  # Nothing but a link gives a draw its game's id and token. Among all the links, few draws would be sound.
  fuzz stateful --mode positive --include-operation-id-regex '^(createGame|join|draw)$'
  expect_reply 'POST /v1/games/{id}/draws 200'
  expect_reply 'POST /v1/games/{id}/join 200'

  fuzz stateful

  fuzz examples,coverage,fuzzing
  expect_reply 'GET /v1/export 200'
}

start_server

(($#)) || set -- lint types typescript package python go chat schemathesis
for check; do
  declare -F "check_$check" >/dev/null || fail "there is no check called $check"
  step "$check"
  "check_$check"
done
step passed
