"""A backdoor sounds as the exit does."""
