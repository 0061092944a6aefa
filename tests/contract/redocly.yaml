# Redocly's recommended rules, with every warning an error.
extends:
  - recommended-strict
telemetry: off
rules:
  # The project names no licence.
  info-license: off
  info-license-strict: off
