"""Changing and deleting an account, with all that it has played."""
