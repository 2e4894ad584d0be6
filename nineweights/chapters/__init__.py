"""Checks the holes that parsing left, against the whole course, and fills them."""
