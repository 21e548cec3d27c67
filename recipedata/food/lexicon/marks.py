"""Wording that makes another product of any food: "gluten-free", "vegan", "low-fat"."""

from typing import NamedTuple

from recipedata.food.data_files import read_toml


class Mark(NamedTuple):
    """One table of marks.toml, which says what each field means. `wordings` are joined by |."""

    wordings: str = ""
    free_of: tuple[str, ...] = ()
    lowers: tuple[str, ...] = ()
    keeps: tuple[float, ...] = ()
    if_denied: str = ""


MARKS = {
    name: Mark(
        "|".join(table["wordings"]),
        tuple(table.get("free_of", ())),
        tuple(table.get("lowers", ())),
        tuple(table.get("keeps", ())),
        table.get("if_denied", ""),
    )
    for name, table in read_toml("marks.toml").items()
}
