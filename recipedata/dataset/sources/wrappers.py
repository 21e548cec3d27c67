"""Finds the recipes in a file that is one JSON object, such as `{"data": [...]}`."""

from collections.abc import Callable
from typing import Any

from recipedata.files import limits
from recipedata.files.delimited import bare
from recipedata.files.records import Row
from recipedata.recipe.formats import schema_org
from recipedata.recipe.formats.layouts import COMMON_NAMES, REQUIRED

Lack = Callable[[tuple[str, ...]], list[str] | None]
"""Gives None for a recipe's fields, and otherwise the required ones that are missing."""

_NOT_IDS = {"recipe", "data", "result", "item"}
_PARTS = {bare(name) for part in REQUIRED for name in COMMON_NAMES[part]}


def fields_of(records: list[Any]) -> tuple[str, ...]:
    return tuple({key: None for record in records if isinstance(record, dict) for key in record})


class Unwrapper:
    def __init__(self, lack: Lack) -> None:
        self._lack = lack
        self.others: list[tuple[str, list[Any]]] = []
        """The objects that are not read, after the path of keys that leads to them."""

    def records(self, document: Row) -> list[Any]:
        """The object itself, or at any depth its lists of recipes and its recipes under ids."""
        if self._is_recipe(document):
            if not schema_org.is_linked_data(document):
                self.others = [
                    (f"/{key}", value)
                    for key, value in document.items()
                    if isinstance(value, list)
                    and bare(key) not in _PARTS
                    and any(map(self._is_recipe, value))
                ]
            return [document]
        if records := self._within(document, "", limits.NESTING):
            return records
        # None is a recipe, so the refusal is about what is most like one.
        lists, self.others = [found for _, found in self.others], []
        is_partial = self._distance([document]) < 2
        return min([[document], *lists] if is_partial else [*lists, [document]], key=self._distance)

    def _is_recipe(self, value: Any) -> bool:
        return isinstance(value, dict) and (
            self._lack(tuple(value)) is None or schema_org.is_linked_data(value)
        )

    def _distance(self, records: list[Any]) -> int:
        return len(self._lack(fields_of(records)) or ())

    def _within(self, node: Any, place: str, depth: int) -> list[Any]:
        if depth and isinstance(node, list):
            return self._in_list(node, place, depth)
        return self._in_object(node, place, depth) if depth and isinstance(node, dict) else []

    def _in_list(self, items: list[Any], place: str, depth: int) -> list[Any]:
        if any(map(self._is_recipe, items)):
            return items
        noted = len(self.others)
        records = []
        for item in items:
            before = len(self.others)
            if inner := self._within(item, place, depth - 1):
                records += inner
            elif isinstance(item, dict) and self._distance([item]) < 2:
                self.others[before:] = [(place, [item])]
        if (
            not records
            and fields_of(items)
            and (self._distance(items) < 2 or noted == len(self.others))
        ):
            self.others[noted:] = [(place, items)]
        return records

    def _in_object(self, node: Row, place: str, depth: int) -> list[Any]:
        recipes = sum(map(self._is_recipe, node.values()))
        is_keyed = 2 * recipes > len(node)
        records: list[Any] = []
        for key, child in node.items():
            noted = len(self.others)
            if self._is_recipe(child):
                records.append(child if key.lower() in _NOT_IDS else {"id": key, **child})
            elif inner := self._within(child, f"{place}/{key}", depth - 1):
                records += inner
            elif isinstance(child, dict):
                distance = self._distance([child])
                # The key is left out of the place, as it may be a title.
                if is_keyed or (recipes and distance < 2):
                    del self.others[noted:]
                    records.append({"id": key, **child})
                elif distance < 2 or (recipes and noted == len(self.others)):
                    self.others[noted:] = [(place, [child])]
            elif is_keyed and isinstance(child, str):
                records.append(child)
        return records
