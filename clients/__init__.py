"""Clients reach the service through the public API alone, and know no rules."""
