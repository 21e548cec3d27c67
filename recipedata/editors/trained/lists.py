"""Reads the lists that a model is given, names or lines, and writes the edited ones."""

from collections.abc import Collection, Iterable, Sequence
from itertools import chain

from recipedata.editors.trained.vocabulary import Foods
from recipedata.food.lexicon import Lexicon
from recipedata.recipe.lines import Line, read_names, read_names_or_lines


def read_lists(
    lists: Sequence[Sequence[str]], known: Collection[str], lexicon: Lexicon
) -> list[list[Line]]:
    lines = read_names_or_lines(chain(*lists), lexicon, set(known))
    return [[lines[text] for text in texts] for texts in lists]


def foods_of(lines: Iterable[Line]) -> list[str]:
    return list(dict.fromkeys(food for line in lines for food in line.foods))


def as_chosen(
    base: Sequence[Line],
    read: Collection[int],
    chosen: Sequence[int],
    foods: Foods,
    lexicon: Lexicon,
    removed: Collection[str] = (),
) -> list[Line]:
    """The base's list, once a model has `read` some of its foods and has `chosen` a set.

    What it did not read stays, unless that is to be `removed`. A line whose foods all stay keeps
    its text. New foods take the places of those that go.
    """

    def stays(food: str) -> bool:
        return foods.id(food) in chosen if foods.id(food) in read else food not in removed

    had = foods.ids(foods_of(base))
    names = (foods.names[at].replace("_", " ") for at in chosen if at not in had)
    new, result = read_names(names, lexicon), []
    for line in base:
        kept = read_names(filter(stays, line.foods), lexicon)
        if len(kept) == len(line.foods):
            result.append(line)
        elif kept:
            result += kept
        elif new:
            result.append(new.pop(0))
    return result + new
