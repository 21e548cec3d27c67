"""Declares tables, and has the general tools for working on them in polars."""
