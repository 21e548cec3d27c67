import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from recipedata.howto.clustering.bottom_up import with_groups
from recipedata.howto.clustering.profiles import profiles_of
from recipedata.howto.clustering.similarity import Similarity
from recipedata.howto.clustering.space import Space
from recipedata.howto.clustering.top_down import divide, settle, split_groups
from recipedata.howto.tables import FRAMES, RELATIONS, SENTENCES, VECTORS

WORDS = {
    "paint/v": [1, 0, 0, 0],
    "color/v": [0.8, 0.6, 0, 0],
    "dye/v": [0.25, 0.9, 0, 0.35],
    "open/v": [0, 0, 1, 0],
    "close/v": [0, 0, 1, 0],
    "brush/n": [0, 0, 0, 1],
    "roller/n": [0, 0, 0.6, 0.8],
}


@pytest.fixture(scope="module")
def space(language):
    table = pl.DataFrame({"term": list(WORDS), "vector": np.array([*WORDS.values()])})
    return Space(VECTORS.conform(table), language.wordnet)


def frame(name, category="Home", **attributes):
    verb, head = name.split()
    empty = {column: [] for column in ("agents", "objects", *RELATIONS)}
    named = {"verb": verb, "head": head, "weak": name, "strong": name, "sentence": name}
    return empty | named | {"category": category.split()} | attributes


def profiles(*frames):
    rows = [
        {"frame_id": f"f{number:04}", "article_id": str(number), "level": "step"} | one
        for number, one in enumerate(frames)
    ]
    texts = {one["sentence"] for one in frames} | {f"filler {n}" for n in range(20)}
    sentences = [(text, False, terms_of(text), 1) for text in texts]
    return profiles_of(
        pl.LazyFrame(rows, FRAMES.schema), pl.LazyFrame(sentences, SENTENCES.schema, orient="row")
    )


def terms_of(text):
    verb, *nouns = text.split()
    return [f"{verb}/v", *(f"{noun}/n" for noun in nouns)]


def measures(space, *frames):
    similarity, pair = Similarity(profiles(*frames), space), (np.array([0]), np.array([1]))
    both = similarity.cheap_measures(*pair) | similarity.costly_measures(*pair)
    return {name: pytest.approx(value.item()) for name, value in both.items()}


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [("A B C", "A B C", 1), ("A B C", "A B D", 6 / 8), ("A B", "C B", 2 / 6), ("", "", 1)],
)
def test_wu_palmer(space, one, other, expected):
    found = measures(space, frame("paint wall", one), frame("paint wall", other))
    assert found["category"] == expected


def test_names_and_lists_are_compared_through_their_words_vectors(space):
    found = measures(
        space,
        frame("paint wall", objects=["brush", "tin of primer"], next=["f0002"], time="night"),
        frame("color wall", objects=["foam roller"], next=["f0003"], time="night"),
        frame("color door"),
        frame("dye door"),
    )
    assert (found["name"], found["synonyms"]) == (0.8, 1)
    assert found["objects"] == 0.8 / (3 - 0.8)
    assert (found["next"], found["time"], found["location"]) == (0.74 / (2 - 0.74), 1, 0)


@pytest.mark.parametrize(
    ("one", "other", "synonyms"),
    [("buy car", "purchase automobile", 1), ("color wall", "dye wall", 0), ("zap x", "zop x", 0)],
)
def test_synonyms_are_wordnets_or_each_others_nearest(space, one, other, synonyms):
    assert measures(space, frame(one), frame(other))["synonyms"] == synonyms


def test_the_rest_of_the_sentence_and_the_title_are_compared(space):
    bare = measures(space, frame("paint wall"), frame("paint wall"))
    assert (bare["sentence"], bare["whole_name"], bare["rival_modifiers"]) == (1, 1, 0)
    one, other = (frame("paint wall", sentence=f"paint wall {t}") for t in ("brush", "ladder"))
    longer = measures(space, one, other)
    assert 0 < longer["sentence"].expected < 1
    assert 0 < longer["whole_name"].expected < 1

    def topic(*titles):
        above = [frame(t, level="article", article_id=str(n)) for n, t in enumerate(titles)]
        return measures(space, frame("paint wall"), frame("paint wall"), *above)["topic"].expected

    assert topic("open brush", "close roller") > topic("open brush", "dye wall")


@pytest.mark.parametrize(
    ("one", "other", "rivals"),
    [("front", "rear", -1), ("front", "", 0), ("front", "left front", 0)],
)
def test_modifiers_are_rivals_when_each_name_has_one_of_its_own(space, one, other, rivals):
    pair = (frame("open door", weak=f"open {words} door") for words in (one, other))
    assert measures(space, *pair)["rival_modifiers"] == rivals


def test_two_names_in_one_article_are_rivals(space):
    pair = frame("paint wall"), frame("color wall")
    assert measures(space, *pair)["rival_steps"] == 0
    assert measures(space, *(one | {"article_id": "a"} for one in pair))["rival_steps"] == -1


@pytest.mark.parametrize(("name", "senses"), [("use keyboard", 2), ("paint wall", 1)])
def test_only_a_device_is_split_by_its_field_alone(space, name, senses):
    grouped = with_groups(profiles(frame(name, "Arts Music"), frame(name, "Home Work")), space, 1)
    assert split_groups(grouped, space, 0.6)["task_id"].n_unique() == senses


def test_pruning_overrules_all_that_two_frames_share(space):
    shared = {"objects": ["brush"], "time": "night", "location": "hall", "next": ["f0000"]}
    pair = profiles(frame("paint wall", "A B", **shared), frame("open wall", "C D", **shared))
    assert Similarity(pair, space).between(np.array([0]), np.array([1])).item() == 0


def test_bottom_up_joins_like_names_but_no_chain_and_no_opposites(space):
    names = ["paint wall", "paint wall", "color wall", "dye wall", "open door", "close door"]
    groups = with_groups(profiles(*map(frame, names)), space, 0.7)["group"].to_list()
    assert groups == [*["paint wall"] * 3, "dye wall", "open door", "close door"]


@pytest.mark.parametrize(
    "verbs", [("eat", "not eat"), ("reconnect", "disconnect"), ("turn on", "turn off")]
)
def test_a_verb_is_no_neighbour_of_what_undoes_it(language, verbs):
    table = pl.DataFrame({"term": [f"{v}/v" for v in (*verbs, "zap")], "vector": [[1.0]] * 3})
    near = dict(Space(VECTORS.conform(table), language.wordnet).neighbours([*verbs, "zap"], "verb"))
    assert near[verbs[0]] == [("zap", 1)]
    assert verbs[0] not in dict(near[verbs[1]])


def test_a_rare_sense_leaves_a_common_one():
    senses = np.array([0] * 40 + [1] * 2)
    alike = np.where(senses[:, None] == senses, 0.9, 0.1)
    assert sorted(map(len, divide(alike, 0.5))) == [2, 40]


def test_a_frame_that_was_cut_off_with_an_odd_one_returns_to_its_sense():
    alike = np.full((6, 6), 0.8)
    alike[5, :4] = alike[:4, 5] = 0.1
    senses = settle([np.arange(4), np.array([4, 5])], alike, 0.6)
    assert sorted(sense.tolist() for sense in senses) == [[0, 1, 2, 3, 4], [5]]


@given(arrays(float, (7, 7), elements=st.floats(0, 1)), st.floats(0, 1))
def test_dividing_loses_and_repeats_no_frame(values, least):
    alike = (values + values.T) / 2
    parts = settle(divide(alike, least), alike, least)
    assert sorted(np.concatenate(list(parts))) == list(range(7))


def test_a_group_past_the_sample_gets_the_senses_that_a_whole_comparison_gives(space):
    homes = ["Arts Music Piano"] * 6 + ["Tech Computers Typing"] * 3 + ["Pets Cats Toys"] * 2
    grouped = with_groups(profiles(*(frame("use keyboard", home) for home in homes)), space, 1)
    whole = split_groups(grouped, space, 0.6)
    assert whole["task_id"].to_list() == ["t0000"] * 6 + ["t0006"] * 3 + ["t0009"] * 2
    assert split_groups(grouped, space, 0.6, sample=4).equals(whole)
