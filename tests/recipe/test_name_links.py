"""An entry whose name holds another food's name is linked to it, so that a ban reaches it."""

import tomllib
from pathlib import Path

from recipedata.food.lexicon import HardDiet, read_lexicon
from recipedata.food.lexicon.stems import key

NAMESAKES = tomllib.loads(Path(__file__).with_name("namesakes.toml").read_text("utf-8"))
#: The kinds of food that someone would ban.
BANNABLE = {
    *("alcohol", "chocolate", "coffee", "dairy", "egg", "fruit", "grain", "herb", "honey"),
    *("legume", "meat", "mustard", "seafood", "seed", "spice", "tree nut", "vegetable"),
}


def foods_in_name(name, entries):
    """The longest names of other entries in a name, and those that begin one of its words."""
    words = key(name)
    spans = [
        (start, end)
        for start in range(len(words))
        for end in range(start + 1, len(words) + 1)
        if words[start:end] in entries and end - start < len(words)
    ]
    for span in spans:
        if not any(other[0] <= span[0] and span[1] <= other[1] for other in set(spans) - {span}):
            yield entries[words[slice(*span)]]
    for word in words:
        # The rest must be long enough to be a word: "cornbread", but not "peach" or "pearl".
        starts = ((word[:end],) for end in range(3, len(word) - 2))
        if len(words) == 1 or (word,) not in entries:
            yield from (entries[start] for start in starts if start in entries)


def unlinked(lexicon):
    """Each (food, entry) where the entry's name holds the food's, yet a ban on it has no effect."""
    entries = {key(name): name for name in lexicon.entries}
    pairs = {
        (food, name)
        for name in lexicon.entries
        for food in foods_in_name(name, entries)
        if lexicon.kinds(food) & BANNABLE and food not in NAMESAKES["general"]
    }
    diets = {f"no {food}": HardDiet((food,)) for food, _ in pairs}
    banning = read_lexicon(diets=diets)
    return {pair for pair in pairs if banning.verdict(pair[1], f"no {pair[0]}")[0] == "ok"}


def test_only_namesakes_lack_a_link_to_a_food_in_their_name(lexicon):
    listed = NAMESAKES["namesakes"].items()
    assert unlinked(lexicon) == {(food, name) for food, names in listed for name in names}
