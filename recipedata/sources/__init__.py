"""Reads recipe corpora of every layout into one table.

    files → streams → formats → layouts, drafting → reading
    which   bytes     rows      our fields          repaired and checked batches

`columnar` takes regular JSON from bytes to our fields without the rows between.
`files` runs on every build, so this module imports nothing.
"""
