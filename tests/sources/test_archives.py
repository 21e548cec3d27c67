"""Recipe managers' exports open as they come, and the limits hold at every depth."""

import gzip
import io
import json
import zipfile

import pytest

from recipedata.errors import RecipeDataError
from recipedata.files import limits

LITTER = {"__MACOSX/export/._a.json": b"\0\5\26\7", "export/.DS_Store": b"\0"}
JPEG = b"\xff\xd8\xff\xe0"


def zipped(members):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items() if isinstance(members, dict) else members:
            archive.writestr(name, content)
    return packed.getvalue()


def plain(title):
    return json.dumps({"title": title, "ingredients": ["2 leeks"], "steps": ["Fry."]})


def paprika(title):
    recipe = {"uid": title, "name": title, "ingredients": "2 leeks\nsalt", "directions": "Fry."}
    return gzip.compress(json.dumps(recipe | {"categories": [], "photo_data": "QUJD"}).encode())


def mealie(title):
    lines = [{"note": line, "food": None, "disable_amount": True} for line in ("2 leeks", "salt")]
    steps = [{"text": "Fry."}]
    return json.dumps({"name": title, "recipe_ingredient": lines, "recipe_instructions": steps})


def tandoor(title):
    lines = [
        {"food": {"name": "leeks"}, "unit": None, "amount": 2.0},
        {"food": {"name": "salt"}, "unit": None, "amount": 0.0, "no_amount": True},
    ]
    steps = [{"instruction": "Fry.", "ingredients": lines}]
    recipe = json.dumps({"name": title, "keywords": [], "steps": steps})
    return zipped({"recipe.json": recipe, "image.jpg": JPEG})


EXPORTS = {
    "mealie.zip": lambda titles: {f"export/recipes/{t}/{t}.json": mealie(t) for t in titles},
    "tandoor.zip": lambda titles: {f"export/{n}.zip": tandoor(t) for n, t in enumerate(titles)},
    "My Recipes.paprikarecipes": lambda titles: {f"{t}.paprikarecipe": paprika(t) for t in titles},
    "paprika.zip": lambda titles: {
        "export/a.paprikarecipes": zipped({f"{t}.paprikarecipe": paprika(t) for t in titles})
    },
}


@pytest.mark.parametrize("name", EXPORTS)
@pytest.mark.parametrize("is_in_folder", [False, True])
def test_an_export_is_read_as_it_comes(read, write, name, is_in_folder):
    path = write(name, zipped(EXPORTS[name](["Soup", "Stew"]) | LITTER | {"export/a.jpg": JPEG}))
    result = read(path.parent if is_in_folder else path)
    assert [(r["title"], r["ingredients"], r["steps"]) for r in result.recipes] == [
        (title, ["2 leeks", "salt"], ["Fry."]) for title in ("Soup", "Stew")
    ]
    assert result.reasons == []


@pytest.mark.filterwarnings("ignore:Duplicate name")
def test_members_with_one_name_are_all_read(read, write):
    members = [("a.json", plain("Soup")), ("a.json", plain("Stew")), ("A.json", plain("Pie"))]
    records = read(write("a.zip", zipped(members))).records
    assert set(records["title"]) == {"Soup", "Stew", "Pie"}
    assert records["file"].is_unique().all()


def test_a_large_member_of_an_inner_zip(read, write):
    lines = "\n".join(plain(f"Soup {n}") for n in range(20_000))
    assert (
        read(write("a.zip", zipped({"b.zip": zipped({"c.jsonl": lines})}))).records.height == 20_000
    )


def test_depth_is_limited(read, write):
    content = zipped({"a.json": plain("Soup")})
    for _ in range(limits.ARCHIVE_DEPTH - 1):
        content = zipped({"a.zip": content})
    assert read(write("a.zip", content)).records.height == 1
    with pytest.raises(RecipeDataError, match=r"^b.zip has archives nested more than 4 deep"):
        read(write("b.zip", zipped({"a.zip": content})))


def test_members_are_counted_over_all_depths(read, write, monkeypatch):
    monkeypatch.setattr(limits, "ARCHIVE_MEMBERS", 7)
    inner = {f"{n}.zip": zipped({"a.json": plain("Soup")}) for n in range(4)}
    with pytest.raises(RecipeDataError, match=r"^a.zip holds more than 7 files"):
        read(write("a.zip", zipped(inner)))


@pytest.mark.parametrize(
    ("suffix", "pack"),
    [("zip", lambda text: zipped({"a.json": text})), ("paprikarecipe", gzip.compress)],
)
def test_expansion_is_summed_over_all_members(read, write, monkeypatch, suffix, pack):
    monkeypatch.setattr(limits, "SMALL_ARCHIVE_BYTES", 1_000_000)
    member = pack((plain("Soup") + " " * 600_000).encode())
    assert read(write("a.zip", zipped({f"a.{suffix}": member}))).records.height == 1
    with pytest.raises(RecipeDataError, match=r"^b.zip unpacks to more than 100 times"):
        read(write("b.zip", zipped({f"{n}.{suffix}": member for n in range(5)})))


def test_a_damaged_inner_zip_is_named(read, write):
    with pytest.raises(RecipeDataError, match=r"^a.zip/b.zip is cut short"):
        read(write("a.zip", zipped({"b.zip": zipped({"a.json": plain("Soup")})[:-30]})))
