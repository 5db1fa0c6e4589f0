"""Web Push: notifications to players' browsers, through the webhooks' outbox."""
