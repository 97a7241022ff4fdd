"""Reading the facts of a file, in every layout."""
