"""A record of a file, and the error that stands in for an unreadable one."""

from typing import Any

Row = dict[str, Any]
"""A record, under the file's own field names."""


class RecordError(Exception):
    """One record is unreadable. A reader yields this in the record's place, and continues."""

    def __init__(self, reason: str, detail: str) -> None:
        super().__init__(detail)
        self.reason, self.detail = reason, detail
