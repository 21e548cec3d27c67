"""Reads recipe corpora of every layout into one table.

`files` lists a corpus's files, `sheets` reads their rows, `drafting` maps the rows to our fields,
and `reading` repairs and checks them in batches. `files` is imported by every build, so this module
imports nothing.
"""
