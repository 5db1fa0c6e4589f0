"""Replies that several routes give."""
