"""Apply a user's overrides to the lexicon's entries."""

from collections.abc import Mapping
from dataclasses import replace

from recipedata.errors import RecipeDataError
from recipedata.food.lexicon.entries import REFERENCES, Entry, hint, owners_of
from recipedata.food.lexicon.stems import Words, key


def entry_amended_by(row: Entry, owners: Mapping[Words, str]) -> str:
    """A row may call an entry by any spelling. By a synonym and with an `is_a`, it is a new one."""
    name = owners.get(key(row.name), row.name)
    gives_kind = any(not kind.startswith("-") for kind in row.is_a)
    return row.name if gives_kind and key(name) != key(row.name) else name


def amend(entries: list[Entry], overrides: list[Entry]) -> list[Entry]:
    """Add each row's facts to its entry, and take away those that it writes with a minus.

    A synonym is taken from an entry that had it.
    """
    amended = {entry.name: entry for entry in entries}
    owners = owners_of(entries) if overrides else {}
    rows: dict[str, Entry] = {}
    for row in overrides:
        name = entry_amended_by(row, owners)
        if name in rows:
            raise RecipeDataError(
                f"{row.place}: {name!r} already has a row ({rows[name].place}). Merge the two."
            )
        if name not in amended and not row.is_a:
            raise RecipeDataError(
                f"{row.place}: {name!r} is new, so it needs an is_a to say what kind of food it is."
                f"{hint(name, amended)}"
            )
        rows[name] = row
        for spelling in map(key, (name, *row.synonyms)):
            if (owner := owners.get(spelling, name)) != name and owner not in rows:
                kept = tuple(text for text in amended[owner].synonyms if key(text) != spelling)
                amended[owner] = replace(amended[owner], synonyms=kept)
            owners[spelling] = name
        old = amended.get(name, Entry(name))
        amended[name] = replace(old, synonyms=old.synonyms + row.synonyms, place=row.place)
    for name, row in rows.items():
        amended[name] = _with_facts(amended[name], row, owners)
    return list(amended.values())


def _with_facts(entry: Entry, row: Entry, owners: Mapping[Words, str]) -> Entry:
    cells: dict[str, list[str]] = {column: list(getattr(entry, column)) for column in REFERENCES}
    for column in REFERENCES:
        for text in getattr(row, column):
            food = owners.get(key(text), text)
            if not text.startswith("-") or food == text:
                cells[column].append(food)
            elif food in cells[column]:
                cells[column].remove(food)
            elif column in ("contains", "may_contain"):
                # The entry does not state it, so it may inherit it.
                cells["free_of"].append(food)
    if entry.is_a and not cells["is_a"]:
        raise RecipeDataError(f"{row.place}: {entry.name!r} is left with no is_a. Give it another.")
    if len(row.purchase) > 1 or "".join(row.purchase).startswith("-"):
        problem = "must be one food. To make a food its own purchase, write its name."
        raise row.error("purchase", "|".join(row.purchase), problem)
    restated = {nutrient.removeprefix("-") for nutrient in row.high}
    high = [nutrient for nutrient in entry.high if nutrient.removeprefix("-") not in restated]
    facts = {column: tuple(dict.fromkeys(foods)) for column, foods in cells.items()}
    return Entry(
        entry.name,
        synonyms=entry.synonyms,
        high=(*high, *row.high),
        purchase=tuple(owners.get(key(text), text) for text in row.purchase),
        jobs=row.jobs,
        substitutes=row.substitutes,
        nutrition=row.nutrition,
        place=row.place,
        **facts,
    )
