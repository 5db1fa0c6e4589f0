"""The games, free of Django: cards, rulesets, replay, deal files and the solver."""
