"""The routines. They return what happened and never print."""
