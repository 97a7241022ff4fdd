"""What was said in a session, kept for a month in case nobody saved it. It is the user's alone."""

from bookend_lint.turns.kept import Standing, Turn, Turns, session_key, shortened, turns_at
