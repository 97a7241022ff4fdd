"""`bookend import`: bringing the entries of any layout into a Bookend workspace."""
