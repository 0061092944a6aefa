# Enumerations become Literal types, so that comparing an event's `type` narrows the union.
literal_enums: true
# The default hooks only run ruff over the generated code.
post_hooks: []
# The generator reads a reply as text only if its type is text/*, and as bytes only if it is application/octet-stream.
content_type_overrides:
  application/openmetrics-text: text/plain
  application/x-ndjson: text/plain
  image/svg+xml: text/plain
  image/png: application/octet-stream
