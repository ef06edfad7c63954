"""What builds and publishes the book. Only `cli.py` imports it."""

import sys

# jsonschema, which reads notebooks, takes a second to set up this optional checker of
# addresses. No notebook needs it, so it is marked as absent.
sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
