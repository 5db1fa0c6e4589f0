"""Reading the files that people bring: deals, moves and exported boards."""
