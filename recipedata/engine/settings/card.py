"""A corpus's `card` settings (name, authors, licence), checked against the Hub's rules."""

import re
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Self

from pydantic import AfterValidator, BeforeValidator, Field, StringConstraints, model_validator

from recipedata.engine.settings.section import Section

#: The identifiers that huggingface.co/docs/hub/repositories-licenses lists.
LICENSES = Path(__file__).with_name("licenses.txt").read_text("utf-8").split()


def _listed_license(given: str) -> str:
    """`CC BY 4.0` and `CC-BY-4.0` are `cc-by-4.0`."""
    if (name := "-".join(given.lower().split())) in LICENSES:
        return name
    near = "".join(f" Did you mean {one}?" for one in get_close_matches(name, LICENSES, 1))
    raise ValueError(
        f"the Hub has no licence of this name.{near} For one that it does not list, write `other`"
    )


def _on_one_line(text: str) -> str:
    if not (line := " ".join(text.split())).isprintable():
        raise ValueError("it has an invisible control character")
    return line


def _license_name(name: str) -> str:
    if not re.fullmatch(r"[a-z0-9.-]+", name):
        raise ValueError("the Hub allows only lower-case letters, digits, - and . here")
    return name


def _web_address(address: str) -> str:
    if not re.fullmatch(r"https?://[^\s<>]+", address):
        raise ValueError("give a web address that starts with https://")
    return address


def _license_link(link: str) -> str:
    return link if link in ("LICENSE", "LICENSE.md") else _web_address(link)


Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
Line = Annotated[Text, AfterValidator(_on_one_line)]
License = Annotated[str, AfterValidator(_listed_license)]
WebAddress = Annotated[Line, AfterValidator(_web_address)]


class Card(Section):
    name: Annotated[Line, Field(max_length=200)] | None = None
    description: Text | None = None
    authors: Annotated[
        tuple[Line, ...], BeforeValidator(lambda one: (one,) if isinstance(one, str) else one)
    ] = ()
    license: License | None = None
    license_name: Annotated[str, AfterValidator(_license_name)] | None = None
    license_link: Annotated[Line, AfterValidator(_license_link)] | None = None
    citation: Text | None = None

    @model_validator(mode="after")
    def _only_other_has_a_name(self) -> Self:
        if (self.license == "other") != bool(self.license_name):
            raise ValueError("`license: other` and `license_name` go together")
        return self
