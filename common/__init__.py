"""What every app needs and none owns: errors, rate limits, background work, API conventions."""
