"""The gate that every table passes: Great Expectations, over facts worked out in polars."""
