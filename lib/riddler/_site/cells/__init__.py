"""Python in the page: the cells that a reader can edit and run."""
