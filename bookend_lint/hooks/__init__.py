"""What a hook does, whichever host calls it. `answer.py` is the way in, and `decide.py` the policy.

A hook with nothing to say must cost little more than starting Python. So a file that uses the rest of Bookend
is imported only when there is work for it. The others import only `core` and `hosts`, and do without `typing`
and `pathlib`.
"""
