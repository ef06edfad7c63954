"""What builds and publishes the book. Only `cli.py` imports it."""
