"""Finds reposts and lightly edited copies: MinHash proposes, and exact overlap decides."""
