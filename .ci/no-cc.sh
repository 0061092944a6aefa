#!/usr/bin/env bash
# Stands in for another platform's C compiler and archiver. A type check links nothing, so an empty file will do.
shopt -s extglob
for argument; do
  case $argument in
    -Fo* | -out:*) : >"${argument#@(-Fo|-out:)}" ;;
    *.a) : >"$argument" ;;
    *.o) [[ -e $argument ]] || : >"$argument" ;;
  esac
done
