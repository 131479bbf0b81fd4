"""Requests and replies as bytes. No I/O."""
