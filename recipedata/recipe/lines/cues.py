"""The wording of a line that changes how it is weighed. Patterns match lower-case text."""

import re

import polars as pl

from recipedata.food.lexicon.marks import MARKS

#: "Plus more for frying" and "or 2 cups cooked rice" are not about the first amount.
_SECOND_AMOUNT = r"(\bplus\b|\+|\band (more|extra)\b) *[^\d¼-¾⅓⅔ ].*|\bor (about )?\d+ ?[a-z].*"
#: The food as it is measured ends at the first comma that follows no adjective.
_ADJECTIVE_COMMA = r"(\wed|less|bone-in|skin-on|large|small|ripe|fresh|cold|plain),"
_CAN = r"\b(cans?|canned|tins?|tinned|jars?|jarred)\b"
_KEPT_LIQUID = r"not drained|(juices?|liquid|syrup) reserved|reserv\w+ (the )?(juice|liquid|syrup)"
_COOKED = r"\b(cooked|precooked|left-?over)\b|\b(steamed|boiled) (\w+ )?rice|shredded chicken"
_POUND_OF_BEANS = r"\b(lbs?|pounds?)\b.*(beans|peas)\b"
_TRIMMED = (
    r"boned|\bfill?ets?\b|\bmeat\b|shelled|shucked|flesh|cutlet|\bpeeled\b"
    r"|\b(chopped|diced|cubed|cubes|chunks|shredded|mashed|minced|frozen|pur[eé]ed?)\b"
)
_PART = r"\b(mini|slice|lea[fv]|wedge|segment|floret|sprig|ring|piece|roll|ball)(?:e?s|ature)?\b"
_PURPOSE = r"\b(for|to) (the |a )?(\w+ ){0,2}?"
_BATH = rf"{_PURPOSE}(boil|soak|blanch|steam|poach|cover|rins|bath|brin(e|ing)\b)|salted water"
_TRACE = (
    rf"garnish|as needed|\b(sprigs?|twists?|wedges?)\b|{_PURPOSE}(dust|sprinkl|drizzl|brush|greas"
    r"|coat|decorat|top|roll|rim|glaz|pans?\b|dish|grill|tins?\b|work|dredg|season|finish|shav)"
)


def _wordings(mark: str) -> str:
    return "|".join(re.sub("[- ]", "[- ]", w) for w in (mark, *MARKS[mark].wordings.split("|")))


def texts(line: pl.Expr) -> dict[str, pl.Expr]:
    """The parts of a line that `cues` reads: all, the first amount's, and the food as measured."""
    text = line.str.to_lowercase()
    first = text.str.replace(_SECOND_AMOUNT, "")
    food = first.str.replace_all(r"\([^)]*\)", "").str.replace_all(_ADJECTIVE_COMMA, "$1")
    return {"text": text, "first": first, "food": food.str.replace("(,| - ).*", "")}


def cues() -> dict[str, pl.Expr]:
    """A line's `form`, its fat `mark`, the `part` that it counts, and a flag for each other cue."""
    text, first, food = (pl.col(name).str for name in ("text", "first", "food"))
    is_canned = first.contains(_CAN)
    is_drained = is_canned & first.contains(r"\b(drained|rinsed)\b") & ~first.contains(_KEPT_LIQUID)
    is_dry_bean = food.contains(_POUND_OF_BEANS) & ~first.contains("fresh|frozen|drained")
    forms = {
        "oil": first.contains(r"\bin (\w+ )?oil|oil[- ]packed"),
        "unsweetened": first.contains("unsweetened"),
        "": is_drained,
        "canned": is_canned,
        "cooked": food.contains(_COOKED),
        "dried": food.contains(r"\b(dried|dry)\b") | first.contains("soak|picked") | is_dry_bean,
        "skinless": first.contains("skinless|skinned|skin removed"),
        "lean": first.contains(r"\blean\b|\b9\d ?%|sirloin|ground round"),
        "fresh": food.contains(r"\b(fresh|raw|sushi)\b"),
    }
    marks = {m: food.contains(rf"\b({_wordings(m)})\b") for m in ("fat-free", "low-fat")}
    return {
        "form": _first_true(forms),
        "mark": pl.when(~food.contains(r"\bor\b")).then(_first_true(marks)).otherwise(pl.lit("")),
        "part": food.extract(_PART).replace("leav", "leaf"),
        "is_drained": is_drained,
        "is_trimmed": is_canned | food.contains(_TRIMMED) | first.contains("boneless"),
        "has_bone": first.contains(r"bone[- ]in|on the bone|with (the )?bones?|in (the )?shells?"),
        "is_frying": first.contains(rf"{_PURPOSE}((deep|shallow|pan)[- ]?)?fry|\bfrying\b"),
        "is_bath": first.contains(_BATH),
        "is_marinade": first.contains(rf"{_PURPOSE}(marina[dt]|dredg)"),
        "is_to_taste": text.contains(r"to taste|\b(pinch|dash|optional|if desired)\b"),
        "is_side": text.contains(rf"{_PURPOSE}(serv|dipping)|accompaniment|on the side"),
        "is_trace": text.contains(_TRACE),
    }


def _first_true(tests: dict[str, pl.Expr]) -> pl.Expr:
    return pl.coalesce(*(pl.when(test).then(pl.lit(k)) for k, test in tests.items()), pl.lit(""))
