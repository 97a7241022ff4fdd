"""Git, and the files of a working tree, an index or a commit."""
