import gzip
import json

import pytest

from recipedata.dataset.sources import reading
from recipedata.errors import RecipeDataError


def texts(*strings):
    return [{"text": text} for text in strings]


LAYER1 = [
    {
        "id": "00001e5",
        "title": "Salsa",
        "partition": "val",
        "ingredients": texts(" 2 jalapeÃ±os", "", "1 tsp fish sauce"),
        "instructions": texts("1.", " Chop. ", "", "2 more minutes."),
    },
    {
        "id": "b",
        "title": "",
        "partition": "train",
        "ingredients": texts("1 egg"),
        "instructions": texts("Boil it."),
    },
]
DETECTED = [
    {"id": "b", "valid": [True], "ingredients": texts("egg")},
    {"id": "00001e5", "valid": [True, False], "ingredients": texts("jalapeÃ±os", "fish sauce")},
]


def test_detections_are_matched_by_id_unrepaired_and_include_rejects(read, write):
    write("det_ingrs.json.gz", gzip.compress(json.dumps(DETECTED).encode()))
    result = read(write("layer1.json", LAYER1))
    assert result.detections.rows() == [
        ("00001e5", "layer1.json", 1, "validation", True, ["jalapeÃ±os"], 1, 5),
        ("b", "layer1.json", 2, "train", True, ["egg"], 1, 8),
    ]
    # The invalid detection's line stays, for the diets to check.
    assert result.records.select("id", "lines", "steps").rows() == [
        ("00001e5", ["2 jalapeños", "", "1 tsp fish sauce"], ["Chop.", "2 more minutes."])
    ]
    assert result.reasons == [(2, "no_title")]


def test_without_the_detections_file_the_lines_are_counted(read, write):
    detections = read(write("layer1.json", LAYER1)).detections
    assert detections.select("detected", "texts").rows() == [
        (False, [" 2 jalapeÃ±os", "", "1 tsp fish sauce"]),
        (False, ["1 egg"]),
    ]


def test_part_of_layer1_can_be_built_with_all_detections(read, write):
    write("det_ingrs.json", DETECTED)
    assert read(write("layer1.json", LAYER1[1:])).detections["texts"].to_list() == [["egg"]]


@pytest.mark.parametrize(
    ("detected", "message"),
    [
        (DETECTED[:1], "no entry for the id '00001e5' of layer1.json"),
        (DETECTED + DETECTED[:1], "repeats the id 'b'"),
        ([DETECTED[0] | {"valid": []}], "record 1 is not an `id` with as many"),
        (json.dumps(DETECTED)[:-1] + ", {", "never closed"),
    ],
)
def test_detections_that_do_not_fit_are_an_error(read, write, detected, message):
    write("det_ingrs.json", detected)
    with pytest.raises(RecipeDataError, match=f"det_ingrs.json .*{message}"):
        read(write("layer1.json", LAYER1))


def test_the_batch_size_changes_nothing(read, write, monkeypatch):
    write("det_ingrs.json", DETECTED)
    path = write("layer1.json", LAYER1)
    whole = read(path)
    monkeypatch.setattr(reading, "BATCH_SIZE", 1)
    for one, other in zip(whole, read(path), strict=True):
        assert (one.schema, one.rows()) == (other.schema, other.rows())
