"""A released migration imports these from here."""

from common.names import is_guest_name, skeleton, spelling_key

__all__ = ["is_guest_name", "skeleton", "spelling_key"]
