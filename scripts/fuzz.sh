#!/usr/bin/env bash
# Fuzzes the record and script readers, the audit and the transcript: fuzz.sh [SECONDS], by default 300.
# Needs cargo-fuzz and jq. The source is in tests/fuzz/, but its manifest is written under target/,
# because a second package in the repository would make `cargo install --git` ask which one is meant.
set -euo pipefail
cd "$(dirname "$0")/.."
harness=target/fuzz
mkdir -p "$harness/corpus"

cat >"$harness/Cargo.toml" <<'TOML'
[package]
name = "mekuri-fuzz"
edition = "2024"
metadata.cargo-fuzz = true

[workspace]

[dependencies]
const-hex = "1"
libfuzzer-sys = "0.4"
obousan-mekuri = { path = "../..", default-features = false }
serde_json = "1"
serde_json_canonicalizer = "0.4"
sha2 = "0.11"

[[bin]]
name = "foreign_file"
path = "../../tests/fuzz/libfuzzer.rs"

# Only the readers need to be fast.
[profile.release]
opt-level = 0
package.obousan-mekuri.opt-level = 1
package.serde_json.opt-level = 2
package.sha2.opt-level = 2
package.curve25519-dalek.opt-level = 2
TOML
cp Cargo.lock "$harness/"

cp scripts/games/*.json scripts/rules/*.json tests/vectors/record.json "$harness/corpus/"
jq -c '.events |= .[:12] | del(.signature)' tests/vectors/record.json >"$harness/corpus/record"
jq -c '.record | del(.signature)' tests/vectors/audits.jsonl | split -l 1 - "$harness/corpus/audit-"
jq -c .script tests/vectors/games.jsonl | split -l 1 - "$harness/corpus/script-"
# The format's own words and the edges of its ranges.
{
  jq -r '.. | (objects | keys[]), (strings | select(length < 20))' "$harness"/corpus/{audit,script}-* | sort -u | grep -E '^[a-z_]+$'
  printf '%s\n' null true false 49 50 101 102 255 256 604800 4294967295 4294967296 1e400 '\\u001b' '\\u202e' '\\ud800'
} | sed 's/.*/"&"/' >"$harness/words"

# The code has no `unsafe`, so it goes without a sanitizer, and so without a nightly compiler.
cargo fuzz run --sanitizer none --fuzz-dir "$harness" foreign_file "$harness/corpus" -- \
  -dict="$harness/words" -max_total_time="${1:-300}" -timeout=10
