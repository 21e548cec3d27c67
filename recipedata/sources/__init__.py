"""Reads recipe corpora of every layout into one table.

    files → streams → formats → layouts, drafting → reading
    which   bytes     rows      our fields          repaired and checked batches

`files` runs on every build, so this module imports nothing.
"""
