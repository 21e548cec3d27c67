"""A build's report: one HTML page that needs no network."""
