"""What a hook does, whichever host calls it. `answer.py` is the way in, and `decide.py` the policy.

A hook with nothing to say must cost little more than starting Python. So `start`, `guard`, `alarms` and
`review`, which use the rest of Bookend, are imported only when there is work for them. The other files
import only `core` and `hosts`, and do without `typing` and `pathlib`.
"""
