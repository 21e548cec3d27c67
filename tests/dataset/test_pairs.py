import polars as pl
import pytest
from building import CORPUS, build, built, configure, recipe, workspace_of

MEATY, MEATLESS = ["bacon", "onion", "salt"], ["tofu", "onion", "salt"]
RICH = ["50 g butter", "500 g pears", "1 tsp salt"]
LOW_FAT = {"tags": ["low-fat"]}
STEPS = ["Peel the pears and stew them gently until soft."]

# For each case: the diet, the reason that it is no pair, the base, and the target.
CASES = {
    "sound": (
        "vegetarian",
        None,
        ("Mom's Chili II", MEATY),
        ("Easy Bean Chili with Rice", MEATLESS),
    ),
    "styled": ("vegetarian", None, ("Saffron Rice", MEATY), ("Saffron Rice Pilaf", MEATLESS)),
    "sauce": ("vegetarian", "other_dish", ("Pesto", MEATY), ("Tofu with Pesto", MEATLESS)),
    "modifier": ("vegetarian", "other_dish", ("Taco", MEATY), ("Taco Soup", MEATLESS)),
    "side": ("vegetarian", "side_dish", ("Dirty Grits", MEATY), ("Tofu and Dirty Grits", MEATLESS)),
    "broad": ("vegetarian", "vague_dish", ("Best Salad", MEATY), ("Tofu Salad", MEATLESS)),
    "raw": ("vegetarian", "vague_dish", ("Dale's Squash", MEATY), ("Baked Squash", MEATLESS)),
    "taste": ("vegetarian", "other_taste", ("Scones", MEATY), ("Iced Scones", ["sugar", "salt"])),
    "seasoned": (
        *("vegetarian", None, ("Biscuit Bites", MEATY)),
        ("Biscuit Bites", ["1/2 tsp sugar", "flour", "salt"]),
    ),
    "named_for": (
        *("vegetarian", None, ("Ice Cream", ["gelatin", "cream"])),
        ("Lina and Jens' Ice Cream", ["egg", "cream"]),
    ),
    "loses_soft": (
        *("vegetarian", "loses_diet", ("Low-Fat Borscht", ["20 g ham", "500 g beets"])),
        ("Borscht", ["200 g butter", "500 g beets"]),
    ),
    "same_purchases": (
        *("low_fat", "same_ingredients", ("Tian", RICH)),
        ("Tian", ["5 g unsalted butter", "500 g pears or apples", "1 tsp kosher salt"]),
    ),
    "loses": (
        *("low_fat", "loses_diet", ("Vegan Goulash", ["50 g oil", "500 g onions"])),
        ("Goulash", ["20 g ham", "500 g onions"]),
    ),
    "dropped": ("low_fat", None, ("Tart Tatin", RICH), ("Tart Tatin", RICH[1:], None, LOW_FAT)),
    "untagged": ("low_fat", None, ("Crostata", RICH), ("Crostata", RICH[1:])),
    "swapped": (
        *("low_fat", "not_lower", ("Clafoutis", RICH)),
        ("Clafoutis", ["50 g lard", *RICH[1:]], None, LOW_FAT),
    ),
    "watered": (
        *("low_fat", "not_lower", ("Kissel", RICH)),
        ("Kissel", [*RICH, "1 kg ice"], None, LOW_FAT),
    ),
    "unmeasured": (
        *("low_fat", "unmeasured", ("Cobbler", ["butter", "pears"])),
        ("Cobbler", ["pears"], None, LOW_FAT),
    ),
    "measured": (
        *("low_fat", None, ("Galette", RICH, None, {"fat": 20})),
        ("Galette", ["50 g lard", *RICH[1:]], None, LOW_FAT | {"fat": 10}),
    ),
    "barely": (
        *("low_fat", "not_lower", ("Strudel", RICH, None, {"fat": 20})),
        ("Strudel", RICH[1:], None, LOW_FAT | {"fat": 19}),
    ),
    "repost": ("low_fat", "repost", ("Compote", RICH, STEPS), ("Compote", RICH, STEPS, LOW_FAT)),
    "same": ("low_fat", "same_ingredients", ("Flan", RICH), ("Flan", RICH, None, LOW_FAT)),
}


def side(id, title, lines, steps=None, fields=None):
    return recipe(id, title, lines, steps, **fields or {})


@pytest.fixture(scope="module")
def candidates(tmp_path_factory):
    recipes = [
        side(f"{name}_{role}", *one)
        for name, (_, _, *sides) in CASES.items()
        for role, one in zip(("base", "target"), sides, strict=True)
    ]
    return built(tmp_path_factory.mktemp("pairs"), recipes, last="candidates")("candidates")


@pytest.mark.parametrize("name", CASES)
def test_a_candidate_keeps_its_reason(candidates, name):
    diet, reason, *_ = CASES[name]
    found = candidates.filter(base_id=f"{name}_base", target_id=f"{name}_target", diet=diet)
    assert found["reason"].to_list() == [reason]


CHILIS = [
    recipe("base", "Chili", ["ground beef", "onion", "cumin"]),
    recipe("fine", "Chili", ["lentils", "onion", "cumin"], tags=["easy"]),
    recipe("tag", "Red Chili", ["onion", "cumin", "olive oil or lard"], tags=["vegetarian"]),
    recipe("title", "Vegetarian Chili", ["tofu", "onion", "kale", "leek", "fennel"]),
]


def vegetarian(table, *columns):
    return sorted(table("pairs").filter(diet="vegetarian").select(columns).rows())


def test_a_pair_is_an_edit_with_its_evidence_and_caveats(tmp_path):
    columns = "target_id", "base_id", "evidence", "overlap", "added", "removed", "caveats"
    assert vegetarian(built(tmp_path, CHILIS, last="pairs"), *columns)[:2] == [
        ("fine", "base", "ingredients", 0.5, ["lentil"], ["ground beef"], []),
        ("tag", "base", "tag", 0.5, ["olive oil"], ["ground beef"], ["olive oil or lard"]),
    ]


@pytest.mark.parametrize(
    ("settings", "targets", "reason"),
    [
        ({"candidates": {"evidence": ["tag", "title"]}}, ["tag", "title"], None),
        ({"pairs": {"allow_caveats": False}}, ["fine", "title"], "caveats"),
        ({"pairs": {"min_overlap": 0.5}}, ["fine", "tag"], "low_overlap"),
        ({"pairs": {"max_per_dish": 2}}, ["fine", "tag"], "dish_cap"),
        ({"pairs": {"max_total": 2}}, ["fine", "tag"], "total_cap"),
    ],
)
def test_settings_narrow_the_pairs(tmp_path, settings, targets, reason):
    table = built(tmp_path, CHILIS, last="pairs", **settings)
    assert vegetarian(table, "target_id") == [(target,) for target in targets]
    assert table("dropped_pairs")["reason"].to_list() == [reason] * bool(reason)


def test_the_papers_literal_rule_takes_any_untagged_base(tmp_path):
    literal = {"evidence": ["tag"], "containment": "plain", "base": "untagged"}
    table = built(tmp_path, CHILIS, last="pairs", candidates=literal)
    assert vegetarian(table, "base_id", "target_id") == [("base", "tag"), ("fine", "tag")]


def test_a_common_dish_stays_within_its_budget_and_uses_every_recipe(tmp_path):
    recipes = [recipe(f"b{n}", "Chili", MEATY) for n in range(40)]
    recipes += [recipe(f"t{n}", "Chili", MEATLESS) for n in range(50)]
    table = built(tmp_path, recipes, last="candidates", candidates={"max_per_dish": 100})
    assert 0 < len(table("candidates").filter(diet="vegetarian", route="content")) <= 100
    found = table("candidates").filter(diet="vegetarian", route="name")
    assert (len(found), found["base_id"].n_unique(), found["target_id"].n_unique()) == (100, 40, 50)


def test_past_a_diets_budget_the_commonest_dishes_are_cut_back(tmp_path):
    recipes = [
        recipe(f"{dish}{role}{n}", dish, lines)
        for dish, count in (("Chili", 20), ("Goulash", 10), ("Borscht", 2))
        for role, lines in (("b", MEATY), ("t", MEATLESS))
        for n in range(count)
    ]
    budget = {"max_per_diet": 44, "routes": ["name"]}
    found = built(tmp_path, recipes, last="candidates", candidates=budget)("candidates")
    counts = dict(found.filter(diet="vegetarian")["dish"].value_counts().rows())
    assert counts == {"chili": 20, "goulash": 20, "borscht": 4}


def test_published_pairs_are_audited_by_our_filters(tmp_path):
    workspace_of(tmp_path, [*CHILIS, recipe("other", "Dal", MEATLESS)])
    rows = [
        ("base", "tag", ["vegetarian", "low-fat"]),
        ("base", "tag", ["vegetarian"]),
        ("fine", "tag", ["vegetarian"]),
        ("base", "other", ["vegetarian"]),
        ("base", "absent", ["vegetarian"]),
        ("base", "title", ["quick"]),
    ]
    published = pl.DataFrame(rows, ["base", "target", "categories"], orient="row")
    published.write_parquet(tmp_path / "pairs.parquet")
    configure(tmp_path, corpora={CORPUS: {"path": "recipes.jsonl", "pairs": "pairs.parquet"}})
    workspace = build(tmp_path)

    def rows_of(table, *columns):
        return set(workspace.scan(CORPUS, table).select(columns).collect().rows())

    assert rows_of("unusable_pairs", "position", "reason") == {
        (5, "unknown_recipe"),
        (6, "no_diet"),
    }
    assert rows_of("candidates", "base_id", "target_id", "diet", "reason") == {
        ("base", "tag", "vegetarian", None),
        ("base", "tag", "low_fat", "target_unproven"),
        ("fine", "tag", "vegetarian", "base_complies"),
        ("base", "other", "vegetarian", "other_name"),
    }
    assert rows_of("pairs", "base_id", "target_id") == {("base", "tag")}
