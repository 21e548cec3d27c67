"""The units of amounts: their spellings, and their sizes in grams or millilitres."""

import tomllib
from pathlib import Path

WORDS = tomllib.loads(Path(__file__).with_name("words.toml").read_text(encoding="utf-8"))


def listed(text: str) -> list[str]:
    return [wording.strip() for wording in text.split(",")]


def plural(word: str) -> str:
    if word in ("leaf", "loaf"):
        return f"{word[:-1]}ves"
    if word.endswith("ty"):
        return f"{word[:-1]}ies"
    return f"{word}es" if word.endswith(("ch", "sh", "ss", "x")) else f"{word}s"


GRAMS: dict[str, float] = WORDS["grams"]
ML: dict[str, float] = WORDS["ml"]
#: Each unit of weight or volume, with its size in grams or millilitres.
MEASURES = GRAMS | ML
METRIC = frozenset({"mg", "g", "kg", "ml", "cl", "dl", "l", "mm", "cm"})
LENGTHS = frozenset({"inch", "cm", "mm"})
PARTS, PORTIONS, PACKAGES = (frozenset(listed(WORDS[k])) for k in ("parts", "portions", "packages"))
COUNTED = frozenset(listed(WORDS["pieces"])) | PARTS | PORTIONS | PACKAGES
_SINGULARS = {unit: unit for unit in sorted({*MEASURES, *LENGTHS, *COUNTED} - {"fl_oz"})} | {
    spelling: unit for unit, others in WORDS["spellings"].items() for spelling in listed(others)
}
#: Each spelling of a unit, singular or plural, with that unit.
SPELLINGS: dict[str, str] = {
    plural(spelling): unit for spelling, unit in _SINGULARS.items() if len(spelling) > 1
} | _SINGULARS
#: Each wording of a regional measure, such as "uk pint" or "pint ( uk )", with its millilitres.
REGIONAL: dict[str, float] = {
    wording: sizes[unit]
    for regions, sizes in WORDS["regions"].items()
    for region in listed(regions)
    for spelling, unit in SPELLINGS.items()
    if unit in sizes
    for wording in (f"{region} {spelling}", f"{spelling} ( {region} )")
}
SIZES: dict[str, str] = {
    spelling: size
    for size, others in WORDS["sizes"].items()
    for spelling in (size, *listed(others))
}
#: The one-word spellings of weights, volumes and lengths, without "in", which is also a word.
MEASURE_WORDS = [
    spelling
    for spelling, unit in _SINGULARS.items()
    if unit not in COUNTED and spelling.isalpha() and spelling.islower() and spelling != "in"
]


def convert(quantity: float, unit: str, to: str) -> float | None:
    """The quantity in another unit, or None unless both are weights or both are volumes."""
    for sizes in (GRAMS, ML):
        if unit in sizes and to in sizes:
            return quantity * sizes[unit] / sizes[to]
    return None
