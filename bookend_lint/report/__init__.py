"""Every output format. `output.py` masks and escapes all of them."""
