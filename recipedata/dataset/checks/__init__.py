"""Works out the extra columns that the suites in `expectations/` check."""
