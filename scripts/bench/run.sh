#!/usr/bin/env bash
# Runs the benchmarks on Linux and prints their tables. With no arguments it runs every part.
# Usage: scripts/bench/run.sh [draws] [others] [size] [neighbours] [hostile] [backup] [streams] [simulation]
# With MEKURI_BASELINE_BIN set to another build of the server, `draws` measures that one too.
set -euo pipefail
cd "$(dirname "$0")/../.."
(($#)) || set -- draws others size neighbours hostile backup streams simulation

cargo build --release --locked
scratch=$(mktemp -d "${TMPDIR:-/var/tmp}/mekuri-bench.XXXXXX")
chmod 755 "$scratch"
finish() {
  [[ ! -d $scratch/postgres ]] || scripts/postgres.sh stop "$scratch/postgres"
  rm -rf "$scratch"
}
trap finish EXIT

# `cargo bench` builds the binary again with the tests' features, so keep the one that users run.
export MEKURI_BIN=$scratch/mekuri
cp "${CARGO_TARGET_DIR:-target}/release/mekuri" "$MEKURI_BIN"
bench() { cargo bench --quiet --locked --bench "$@"; }

for part in "$@"; do
  case $part in
    draws | others)
      npm ci --prefix benches/peer --silent
      MEKURI_BENCH_DATABASE_URL=$(scripts/postgres.sh start "$scratch/postgres") bench server -- "$part"
      ;;
    simulation) bench simulation ;;
    *) bench server -- "$part" ;;
  esac
done
