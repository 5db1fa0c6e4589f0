"""What the league sends out: the feed, and webhooks."""
