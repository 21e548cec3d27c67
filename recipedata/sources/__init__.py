"""Reads recipe corpora of every layout into one table.

    files → streams → delimited, documents, binary → layouts → reading
    which    bytes    a format's rows                a recipe  checked batches

`files` runs on every build, so this module imports nothing.
"""
