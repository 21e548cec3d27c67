"""What HowToKB knows of a task: in words for the terminal, and as phrases for a search engine."""

from collections.abc import Iterator
from os import PathLike
from pathlib import Path

from recipedata.errors import RecipeDataError
from recipedata.howto.inputs import current_language
from recipedata.howto.knowledge import Sense, open_knowledge, tasks_asked
from recipedata.howto.pipeline import PIPELINE
from recipedata.terminal import Note, indented
from recipedata.workspace.folder import find_top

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


def expand_query(query: str, release: str | PathLike[str], limit: int = 10) -> list[str]:
    """Phrases to add to a how-to search, the most telling first.

    They are the parent, previous and next tasks, places, times and participants of the query's
    task, in a release of HowToKB such as `howto/release/wikihow`. An unknown task gets none.
    """
    if limit < 0:
        raise RecipeDataError(f"limit is {limit}. Give how many phrases you want.")
    knowledge = open_knowledge(Path(release))
    return knowledge.expansion(tasks_asked(query, current_language().checked()), limit)


def senses_in_words(query: str, release: Path | None, limit: int) -> str:
    asked, blocks = tasks_asked(query, current_language().checked()), []
    for folder in [release] if release else _built_releases():
        senses, count = open_knowledge(folder).senses(asked, limit)
        notes = [_note(number, sense) for number, sense in enumerate(senses, 1)]
        if count > limit:
            notes.append(Note(f"... and {count - limit:,} more. --senses shows more of them."))
        if count:
            heading = f"{folder.resolve().name}: {count:,} sense{'s' * (count > 1)}"
            blocks += ["\n".join(indented(note)) for note in (Note(heading), *notes)]
    if not blocks:
        names = " or ".join(dict.fromkeys(repr(task.strong) for task in asked))
        raise RecipeDataError(
            f'No task is named {names or repr(query)}. Give a verb and its object: "paint a wall".'
        )
    return "\n\n".join(blocks)


def _built_releases() -> list[Path]:
    workspace = PIPELINE.at(find_top())
    if built := [f for f in map(workspace.release, workspace.settings.corpora) if f.is_dir()]:
        return built
    raise RecipeDataError(f"HowToKB is not built yet. Run `dvc repro` in {workspace.root}.")


def _note(number: int, sense: Sense) -> Note:
    uses = f"{sense['frames']:,} use{'s' * (sense['frames'] > 1)}"
    where = f", in {' > '.join(sense['category'])}" if sense["category"] else ""
    return Note(f"{number}. {sense['name']} ({uses}{where})", list(_details(sense)))


def _details(sense: Sense) -> Iterator[Note | str]:
    if sense["names"][1:]:
        yield f"Names: {', '.join(sense['names'][:SHOWN])}"
    if sense["sub_tasks"]:
        yield Note("Steps:", [f"- {step}" for step in sense["sub_tasks"]])
    for column, label in _LABELS.items():
        if sense[column]:
            yield f"{label}: {', '.join(sense[column][:SHOWN])}"
    yield from (f"Source: {url}" for url in sense["urls"][:1])
