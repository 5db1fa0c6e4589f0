"""What each result counts for. `ledger.py` is the one writer of boards and standings."""
