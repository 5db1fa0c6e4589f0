"""`patience play`."""
