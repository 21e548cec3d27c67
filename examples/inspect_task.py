"""The requests as a task for Inspect.

recipedata export release/web --task requests --to prompts
inspect eval examples/inspect_task.py -T prompts="$PWD/prompts" --limit 3 \
    --model hf/HuggingFaceTB/SmolLM2-135M-Instruct -M do_sample=false
"""

from inspect_ai import Task, task
from inspect_ai.dataset import FieldSpec, json_dataset
from inspect_ai.model import GenerateConfig
from inspect_ai.scorer import Score, mean, scorer, stderr

from recipedata import Recipe, score


@scorer(metrics=[mean(), stderr()])
def edit_score():
    async def judge(state, target):
        row = state.metadata
        base = Recipe(row["title"], row["lines"], row["steps"])
        found = score(base, state.output.completion, diet=row["diets"])
        return Score(value=found.value, explanation=" ".join(f.message for f in found.findings))

    return judge


@task
def recipe_edit(prompts: str):
    kept = ["title", "lines", "steps", "diets", "difficulty"]
    fields = FieldSpec(input="prompt", id="request_id", metadata=kept)
    dataset = json_dataset(f"{prompts}/test.jsonl", fields)
    return Task(dataset, scorer=edit_score(), config=GenerateConfig(max_tokens=1024))
