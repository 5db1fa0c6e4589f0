"""Matches between two players on the same deals: duels, divisions, cups and teams."""
