#!/usr/bin/env bash
# Generates the package mekuri beside this script. The generator needs Java.
set -euo pipefail
cd "$(dirname "$0")"

rm -rf mekuri
JAVA_OPTS=-Dlog.level=error openapi-generator-cli generate --config generator.yaml >/dev/null
