"""A file per command: parse arguments, call below, print.

A command's docstring is its help. It has `arguments(parser)` and `run(args)`, which returns a reply
to print or, if it has done its own printing, the exit status. Every command gets `-C DIR` as `args.folder`.
"""
