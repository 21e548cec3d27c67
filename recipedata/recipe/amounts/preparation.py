"""Find what a line says to do to its food: "finely chopped", "cut into wedges"."""

from recipedata.recipe.patterns import Text, lower, matches, stripped

_DONE = """
    beaten blanched blended boiled boned broken bruised butterflied charred chilled chopped cleaned
    cooked cooled cored cracked crumbled crushed cubed cut debearded defrosted deseeded deveined
    diced discarded dissolved drained filleted flaked flattened fried grated grilled gutted halved
    heated hulled husked juiced julienned mashed melted microwaved minced packed parboiled patted
    peeled picked pitted pounded pressed pureed puréed quartered reheated removed rinsed roasted
    sauteed sautéed scalded scaled scored scraped scrubbed seeded separated shaved shelled shredded
    shucked sieved sifted skinned sliced slit slivered smashed snipped soaked softened split
    squeezed steamed stemmed stoned strained thawed toasted torn trimmed warmed washed whipped
    whisked zested
"""
_HOW = r"(?:[a-z]+ly|very|well|fine|thin|hard|soft|pre|room temperature)"
_PARTS = (
    r"(?:seed|skin|stem|stalk|bone|crust|rind|end|core|shell|tail|top|rib|fat|pit|stone|head)s?"
)
_EDGE = r"(?-u:\b)"
_ACTION = rf"(?:{_HOW}[ -])*(?:{'|'.join(_DONE.split())}){_EDGE}"
# These go on to say how. After any other word the food's name follows: "diced potatoes".
_MANNER = (
    r" (?:in|into|to|with|at|on|from|for [0-9]+|if|until|under|through|over|overnight|about|dry|up"
    rf"|but|of|fine|thin|thick|small|well|[a-z]+wise|[a-z]+ways|[a-z]{{3,}}ly|[0-9¼-¾⅐-⅞/]+){_EDGE}"
    r"[^,;()]*"
)
_PREPARATION = (
    rf"{_EDGE}(?:(?:{_PARTS} (?:and {_PARTS} )?(?:removed|discarded|trimmed|scraped)|{_ACTION})"
    rf"(?: (?:and|or|&|then|and then) {_ACTION})*(?:{_MANNER})?"
    r"|(?:at )?room temperature|freshly ground)"
)


def preparation(line: Text) -> Text:
    """A line's preparation in lower case, which may be empty. Commas join several."""
    return stripped(matches(lower(line), _PREPARATION, ", "), " .*")
