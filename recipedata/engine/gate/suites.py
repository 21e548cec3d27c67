"""Loads an expectation suite, refusing the mistakes that Great Expectations lets through."""

import json
from pathlib import Path
from typing import Any

from great_expectations.exceptions.exceptions import GreatExpectationsError
from great_expectations.expectations.expectation import Expectation
from great_expectations.expectations.expectation_configuration import ExpectationConfiguration

from recipedata.errors import RecipeDataError, half_character


def load_suite(path: Path) -> list[Expectation]:
    try:
        suite = json.loads(path.read_bytes())
        json.dumps(suite, ensure_ascii=False).encode()
    except UnicodeEncodeError as error:
        raise RecipeDataError(
            f"The suite {path} has {half_character(error)}. Remove it."
        ) from error
    except FileNotFoundError as error:
        raise RecipeDataError(f"The suite {path} is missing. Restore it from git.") from error
    except ValueError as error:
        raise RecipeDataError(f"The suite {path} is not valid JSON: {error}.") from error
    entries = suite.get("expectations") if isinstance(suite, dict) else None
    if not entries or not isinstance(entries, list):
        raise RecipeDataError(
            f'The suite {path} has no list of "expectations", so it would pass any table.'
        )
    return [_expectation(entry, number, path) for number, entry in enumerate(entries, 1)]


def _expectation(entry: dict[str, Any], number: int, path: Path) -> Expectation:
    try:
        return ExpectationConfiguration(**entry).to_domain_obj()
    except (GreatExpectationsError, TypeError, ValueError) as error:
        cause = " ".join(str(error).split())
        raise RecipeDataError(f"Expectation {number} of {path} is not valid: {cause}") from error
