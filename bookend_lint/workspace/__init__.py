"""A workspace: where it is, its config and layout, and the way to change its files."""
