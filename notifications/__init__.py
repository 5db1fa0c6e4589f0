"""What the league sends out: the feed, webhooks and Web Push."""
