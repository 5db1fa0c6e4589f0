"""Who plays: guests, accounts, bots, their tokens and their private groups."""
