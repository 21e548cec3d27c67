"""Checks every table against its Great Expectations suite before a stage's output is kept."""

import os

# Great Expectations reads this when it is imported, which only this package's users do.
os.environ["GX_ANALYTICS_ENABLED"] = "false"
