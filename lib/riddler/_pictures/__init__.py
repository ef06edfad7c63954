"""The pictures that need no matplotlib, and so draw in the page too."""
