"""What a release's format number stands for. Run it to record the layout of a new number."""

import json
from pathlib import Path

from recipedata.cli.pipelines import PIPELINES
from recipedata.dataset.textless.withholding import RULES
from recipedata.release.manifest import FORMAT, Manifest

RECORD = Path(__file__).with_name(f"layout_{FORMAT}.json")


def layout():
    """The manifest's keys, each config's splits and columns, and what `strip` does to them."""
    schema = Manifest.model_json_schema()
    models = {"Manifest": schema, **schema["$defs"]}
    found = {f"manifest {name}": " ".join(model["properties"]) for name, model in models.items()}
    for plan in (pipeline.load_release() for pipeline in PIPELINES if pipeline.release):
        for config in plan.configs:
            table, name = config.table, f"{plan.kind} {config.table.name}"
            found[name] = f"splits {' '.join(config.splits)}; key {' '.join(table.key)}"
            found |= {f"{name}.{column}": str(dtype) for column, dtype in table.schema.items()}
    for config, rules in RULES.items():
        treated = {kind: columns for kind, columns in rules._asdict().items() if columns}
        found |= {f"stripped {config} {kind}": " ".join(treated[kind]) for kind in treated}
    return found


if __name__ == "__main__":
    with RECORD.open("x") as file:
        print(json.dumps(layout(), indent=2), file=file)
