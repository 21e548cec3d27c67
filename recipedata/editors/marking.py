"""Marks what an edit changed in a recipe's lines and steps, down to the word."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import Literal, NamedTuple

from recipedata.recipe.steps.sentences import spans

#: Two texts that share this much of their words are one text, reworded.
_ALIKE = 0.5


class Piece(NamedTuple):
    fate: Literal["kept", "removed", "added"]
    text: str


class Marked(NamedTuple):
    """A line or a step. Its pieces are separated by spaces."""

    #: Its place in the answer, from 1. One that only the base has gets None.
    number: int | None
    pieces: list[Piece]


def marked_lines(before: Sequence[str], after: Sequence[str]) -> list[Marked]:
    """The lines in the base's order, as a list that is only in another order has not changed."""
    order, place = {}, -1
    for at, line in enumerate(after):
        order[at] = place = before.index(line) if line in before else place
    new = sorted(order, key=order.__getitem__)
    lines = [after[at] for at in new]
    return [
        Marked(
            None if at is None else new[at] + 1,
            _pieces("" if old is None else before[old], "" if at is None else lines[at]),
        )
        for old, at in _aligned(before, lines)
    ]


def marked_steps(before: Sequence[str], after: Sequence[str]) -> list[Marked]:
    """The answer's steps, with each sentence that is gone in the place where it stood."""
    (old_steps, old), (new_steps, new) = _sentences(before), _sentences(after)
    pairs = list(_aligned(old, new))
    successor = {old_steps[a]: new_steps[b] for a, b in pairs if a is not None and b is not None}
    # The key sorts a step that is gone after the answer's step that came before it.
    rows: dict[tuple[int, int], list[Piece]] = {}
    last = 0
    for a, b in pairs:
        if b is not None:
            last = new_steps[b]
        gone = old_steps[a] if a is not None and b is None else 0
        key = (successor[gone], 0) if gone in successor else (last, gone)
        pieces = _pieces("" if a is None else old[a], "" if b is None else new[b])
        rows.setdefault(key, []).extend(pieces)
    return [Marked(None if gone else step, rows[step, gone]) for step, gone in sorted(rows)]


def _sentences(steps: Sequence[str]) -> tuple[list[int], list[str]]:
    """Each sentence's step, from 1, and its text."""
    found = [(n, step[start:end]) for n, step in enumerate(steps, 1) for start, end in spans(step)]
    return [number for number, _ in found], [text for _, text in found]


def _aligned(old: Sequence[str], new: Sequence[str]) -> Iterator[tuple[int | None, int | None]]:
    """The places of each old text and of its new wording, in order. None is for no such text."""
    for _, start, stop, at, end in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        for a in range(start, stop):
            likeness = {b: _matcher(old[a], new[b]).ratio() for b in range(at, end)}
            b = max(likeness, key=likeness.__getitem__, default=None)
            if b is None or likeness[b] < _ALIKE:
                yield a, None
            else:
                yield from ((None, added) for added in range(at, b))
                yield a, b
                at = b + 1
        yield from ((None, added) for added in range(at, end))


def _matcher(old: str, new: str) -> "SequenceMatcher[str]":
    """Compares words, apart from their case and the punctuation after them."""
    a, b = ([word.casefold().rstrip(".,;:!") for word in text.split()] for text in (old, new))
    return SequenceMatcher(None, a, b, autojunk=False)


def _pieces(old: str, new: str) -> list[Piece]:
    pieces = []
    for tag, start, stop, at, end in _matcher(old, new).get_opcodes():
        was, now = " ".join(old.split()[start:stop]), " ".join(new.split()[at:end])
        changed = [Piece("removed", was), Piece("added", now)]
        pieces += [Piece("kept", now)] if tag == "equal" else changed
    return [piece for piece in pieces if piece.text]
