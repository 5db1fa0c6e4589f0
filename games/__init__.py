"""Deals, the daily schedule, move-by-move play and hints."""
