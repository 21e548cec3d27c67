"""What input may weigh. Each limit is far above anything in the public corpora."""

# Past one of these, the file is refused.
RECORD_CHARACTERS = 4_000_000
DOCUMENT_CHARACTERS = 200_000_000  # A JSON file that is one object, which cannot be streamed.
EXPANSION = 100  # Unpacked bytes for each packed one...
SMALL_ARCHIVE_BYTES = 50_000_000  # ...once more than this is unpacked.

# Past one of these, the record is rejected.
TITLE_CHARACTERS = 1_000
LINES = 500
LINE_CHARACTERS = 10_000
STEPS = 1_000
STEP_CHARACTERS = 100_000
NESTING = 32
