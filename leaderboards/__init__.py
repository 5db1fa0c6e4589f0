"""Results, from request to rank. Read in the order api, submit, tasks, verify, ledger, models."""
