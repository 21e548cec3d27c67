"""The gate that every table passes: Great Expectations, over facts worked out in polars."""

import os

# Great Expectations reads this when it is imported, which only this package's users do.
os.environ["GX_ANALYTICS_ENABLED"] = "false"
