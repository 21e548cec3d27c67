"""What a release of recipes holds: its configs, its card and the sources' terms."""
