"""Reads recipe corpora of every layout into one table.

    files → sheets → layouts, drafting → reading
    paths   rows     our fields          repaired and checked batches

`files` runs on every build, so this module imports nothing.
"""
