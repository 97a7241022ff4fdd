"""Daily notes are rightly dated, readable and whole."""
