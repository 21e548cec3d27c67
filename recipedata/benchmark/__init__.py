"""The datasets as a benchmark: the metrics that score an editor, and baseline editors."""
