"""Teams: who is in which, what they score each day, and their standings."""
