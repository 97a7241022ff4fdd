"""What a hook does, whichever host calls it.

A hook with nothing to say must cost little more than starting Python. So `start`, `guard`, `losses`,
`review` and `health`, which use the rest of Bookend, are imported only when there is work for them. The
other files do without `typing` and `pathlib`, and so have plain classes where a NamedTuple would be.
"""
