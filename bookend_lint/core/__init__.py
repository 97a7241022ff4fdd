"""What commands and hooks both stand on: errors, the clock, safe reads and writes, locks and local files.

A hook runs at every tool call, so apart from `git`, `pool` and `reply` nothing here imports `typing` or
`pathlib` at run time. Paths may be strings or `Path`s, and plain classes stand in for NamedTuples.
"""
