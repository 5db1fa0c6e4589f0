"""Duels: a link made from one game, and its matches. `play/duels.py` plays them."""
