#!/usr/bin/env bash
# Generates the package mekuri_client beside this script.
set -euo pipefail
cd "$(dirname "$0")"

rm -rf mekuri_client
openapi-python-client generate --path ../../../openapi/openapi.json --config generator.yaml \
  --meta none --output-path mekuri_client --fail-on-warning
