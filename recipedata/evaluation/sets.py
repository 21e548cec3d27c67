"""How well a predicted set of ingredients matches the expected one."""

from collections.abc import Set
from typing import NamedTuple


class Agreement(NamedTuple):
    iou: float
    precision: float
    recall: float
    f1: float


def agreement(predicted: Set[str], expected: Set[str]) -> Agreement:
    """Two empty sets agree fully: it is right to insert nothing where nothing is wanted."""
    if predicted == expected:
        return Agreement(1.0, 1.0, 1.0, 1.0)
    shared = len(predicted & expected)
    if not shared:
        return Agreement(0.0, 0.0, 0.0, 0.0)
    return Agreement(
        iou=shared / len(predicted | expected),
        precision=shared / len(predicted),
        recall=shared / len(expected),
        f1=2 * shared / (len(predicted) + len(expected)),
    )
