"""Writes an answer for the terminal."""

from collections.abc import Iterator, Sequence
from typing import Any

from recipedata.errors import RecipeDataError
from recipedata.files.terminal import Note, indented
from recipedata.howto.asking.answers import Answer
from recipedata.howto.asking.articles import Article

SHOWN = 8
_LABELS = {
    "objects": "Tools",
    "agents": "With",
    "locations": "Where",
    "times": "When",
    "parents": "Part of",
    "previous": "Before it",
    "next": "After it",
}


def in_words(answer: Answer) -> str:
    if not (answer.articles or answer.near or answer.senses):
        raise RecipeDataError(
            f"No title or step is like {answer.question!r}. Try other words, with a verb and its "
            'object: "how do I paint a wall?"'
        )
    return "\n\n".join("\n".join(indented(block)) for block in _blocks(answer))


def _blocks(answer: Answer) -> Iterator[Note | str]:
    for article in answer.articles:
        if article["match"] == "broader":
            word = article["missing_words"][0]
            yield f'No title matches exactly. This one is more general: it lacks the word "{word}".'
        yield Note(article["title"], list(_article(article)))
    if not answer.articles:
        yield "No article is a sure match for this question."
    if answer.near:
        titles = [f"- {n['title']}{_category(n['category'][-1:], ' ({})')}" for n in answer.near]
        yield Note("Similar titles (ask for one by its title to see its steps):", titles)
    if answer.senses:
        yield "Senses of this task, from the titles, methods and steps that mention it:"
        yield from (_sense(number, sense) for number, sense in enumerate(answer.senses, 1))
    if answer.more_senses:
        yield f"... and {answer.more_senses:,} more. --senses shows more of them."


def _article(article: Article) -> Iterator[Note | str]:
    if article["category"]:
        yield _category(article["category"], "Category: {}")
    if article["needs"]:
        yield f"You need: {', '.join(article['needs'])}"
    yield from _methods(article["methods"], article["needs"])
    if len(article["methods"]) == 1 and article["methods"][0]["name"]:
        yield "The source has only this section. The original article may have others."
    if not article["has_all_steps"]:
        yield "Steps may be missing: this release has only those that state a task. Build it again."
    yield f"Source: {_source(article, article['release'])}"


def _methods(methods: Sequence[dict[str, Any]], listed: Sequence[str] = ()) -> Iterator[Note]:
    for number, method in enumerate(methods, 1):
        label = f"{method['kind'].capitalize()} {number}" if len(methods) > 1 else "Steps"
        has_own = method["needs"] and method["needs"] != listed
        needs = [f"You need: {', '.join(method['needs'])}"] if has_own else []
        steps = [f"{place}. {step}" for place, step in enumerate(method["steps"], 1)]
        yield Note(f"{label}: {method['name'] or ''}".rstrip(), [*needs, *steps])


def _sense(number: int, sense: dict[str, Any]) -> Note:
    details: list[Note | str] = [f"As written: {sense['sentence']}"]
    if sense["names"][1:]:
        details.append(f"Names: {', '.join(sense['names'][:SHOWN])}")
    details += _methods(sense["methods"])
    details += [f"{to}: {', '.join(sense[c][:SHOWN])}" for c, to in _LABELS.items() if sense[c]]
    article = sense["article"]
    details.append(f"Source: {article['title']}, {_source(article, sense['release'])}")
    uses = f"{sense['frames']:,} use{'s' * (sense['frames'] > 1)}"
    return Note(
        f"{number}. {sense['name']} ({uses}{_category(sense['category'], ', in {}')})", details
    )


def _category(path: Sequence[str], form: str) -> str:
    return form.format(" > ".join(path)) if path else ""


def _source(article: Article, release: str) -> str:
    source = article["source"]
    record = f"record {source['record']:,} of {source['file']}, in the release {release}"
    return f"{source['url']} ({record})" if source["url"] else record
