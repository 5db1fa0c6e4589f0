"""What a league's organiser does: set it up, name it, let members in, and keep seasons."""
