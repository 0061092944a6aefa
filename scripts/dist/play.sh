#!/bin/sh
exec "$(dirname "$0")/mekuri" host "$@"
