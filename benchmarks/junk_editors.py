"""Checks on a release that the edit score falls when an editor's answers are spoiled.

    python benchmarks/junk_editors.py release/web

Each spoiler is applied to the `rule` baseline's answers, for a sample of the pairs and of the
critiques. It exits with 1 if the answers that one changes keep more than 0.6 of their score.
"""

from functools import partial
from pathlib import Path

import typer
from junk import MOST, SPOILERS, spoiled_scores

from recipedata.dataset.lexicon import current_lexicon
from recipedata.editors.answer import ask
from recipedata.editors.baselines import delete
from recipedata.editors.rules.editor import RuleEditor
from recipedata.files.terminal import table
from recipedata.recipe.request import request_of
from recipedata.release import Release
from recipedata.scoring.examples import read_examples
from recipedata.scoring.sampling import sample_of
from recipedata.scoring.score import score_of


def main(release: Path, limit: int = 300) -> None:
    lexicon = current_lexicon().with_every_diet
    rule, tasks = RuleEditor(lexicon), {}
    for task in ("pairs", "critiques"):
        examples = sample_of(read_examples(Release(release), task, "test"), limit)
        tasks[task] = list(dict.fromkeys(map(request_of, examples.iter_rows(named=True))))
    rows, worst = [], 0.0
    for name, spoil in SPOILERS.items():
        rows.append([name])
        for requests in tasks.values():
            scores = spoiled_scores(requests, rule, spoil, lexicon)
            left = sum(after for _, after in scores) / (sum(before for before, _ in scores) or 1)
            rows[-1].append(f"{left:.2f} of {len(scores)}" if scores else "")
            worst = max(worst, left)
    print(table(rows, ("Share of the score that is left", *tasks), "<>>", "plain"))
    for name, editor in (("rule", rule), ("Deleting only", partial(delete, lexicon=lexicon))):
        answers = zip(tasks["pairs"], ask(editor, tasks["pairs"]), strict=True)
        values = [score_of(request, answer.recipe, lexicon).value for request, answer in answers]
        print(f"{name}: {100 * sum(values) / len(values):.1f} on {len(values)} requests of pairs")
    if worst > MOST:
        raise typer.Exit(1)


if __name__ == "__main__":
    typer.run(main)
