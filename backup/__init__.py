"""Backups: the file, the folder that they are kept in, and the nightly job."""
