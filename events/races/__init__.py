"""Races: with friends, with whoever is waiting, or with house players; and their ratings."""
