"""A workspace as it is on disk, in the index or in a commit."""
