"""Limits past which a record is rejected. Each is far above anything in the public corpora."""

TITLE_CHARACTERS = 1_000
LINES = 500
LINE_CHARACTERS = 10_000
STEPS = 1_000
STEP_CHARACTERS = 100_000
