"""What commands and hooks both stand on: errors, the clock, safe reads and writes, locks and local files.

A hook runs at every tool call, so nothing here imports `typing`, `pathlib` or a third-party library at run
time. Paths may be strings or `Path`s, and there are plain classes where a NamedTuple would be.
"""
