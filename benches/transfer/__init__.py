"""Learns a copy of a real environment, and tests whether what holds in the copy holds in the original."""
