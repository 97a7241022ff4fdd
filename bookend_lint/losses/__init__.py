"""Text that a memory file once had and has lost: what counts, finding it, and putting it back."""
