"""The rules of each game: a `Ruleset` and its positions."""
