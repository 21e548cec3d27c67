"""A build's report: one HTML page that needs no network."""

from recipedata.report.page import write_report

__all__ = ["write_report"]
