"""When a task or a thread is due, and when a task comes back."""
