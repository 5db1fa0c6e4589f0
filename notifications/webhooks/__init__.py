"""Webhooks send the feed to other sites. Only a worker imports `sending` and `transport`."""
