"""Trains one model through all its phases, in this process or in those that a launcher starts.

A launcher runs `-m recipedata.editors.trained.training JOB`, where JOB is a `Job` as JSON.
"""

import ctypes
import json
import platform
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Annotated, Any

import torch
from accelerate import Accelerator
from pydantic import BaseModel, Field
from safetensors.torch import save_file

from recipedata.editors.trained import loop
from recipedata.editors.trained.fine_tuned.network import FineTuned
from recipedata.editors.trained.inputs import base_files
from recipedata.editors.trained.recipecrit import RecipeCrit
from recipedata.editors.trained.settings import (
    NETWORK,
    WEIGHTS,
    Design,
    FineTunedDesign,
    RecipeCritDesign,
    ShareDesign,
    Validation,
)
from recipedata.editors.trained.share import Share
from recipedata.editors.trained.tables import ENCODED, TRAINING_TEXTS, Encoded
from recipedata.editors.trained.vocabulary import TOKENIZER, VOCABULARY, Vocabulary
from recipedata.errors import RecipeDataError
from recipedata.files import parquet
from recipedata.files.atomic import replace_file, replace_json
from recipedata.files.hashes import sha256, sha256_of_texts

Model = Share | RecipeCrit
RECORD = "training.json"
# From malloc.h.
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3


class Job(BaseModel):
    design: Annotated[Design, Field(discriminator="model")]
    validation: Validation
    seed: int
    code: str
    """A hash of the code that trains."""
    encoded: Path
    """The output of `encode`."""
    checkpoints: Path
    """The model's own folder of them."""
    out: Path
    """It gets the weights, and the record of each phase."""
    base: str = ""
    """The folder or the name of the model that is fine-tuned."""

    def key(self) -> str:
        """Differs whenever the weights would, so a checkpoint is resumed only by its own job."""
        tables = sorted(self.encoded.glob("*/*.parquet"))
        files = [
            *tables,
            self.encoded / TOKENIZER,
            self.encoded / VOCABULARY,
            *base_files(self.base),
        ]
        settings = self.model_dump_json(exclude={"encoded", "checkpoints", "out", "base"})
        return sha256_of_texts([settings, *map(sha256, files)])[:16]


def new_model(design: ShareDesign | RecipeCritDesign, vocabulary: Vocabulary) -> Model:
    if isinstance(design, ShareDesign):
        return Share(design, vocabulary)
    return RecipeCrit(design, vocabulary)


def launch(job: Job, launcher: tuple[str, ...] = ()) -> dict[str, Any]:
    """Runs the job, and gives its record: the `parameters`, and each of the `phases`."""
    key = job.key()
    for stale in (old for old in job.checkpoints.glob("*") if old.name != key):
        shutil.rmtree(stale)
    if not launcher:
        run(job)
    else:
        if not shutil.which(launcher[0]):
            raise RecipeDataError(f"`launcher` in models/params.yaml: no program {launcher[0]!r}.")
        replace_file(path := job.checkpoints / key / "job.json", job.model_dump_json())
        if subprocess.run([*launcher, "-m", __name__, str(path)]).returncode:
            raise RecipeDataError(
                f"Training failed under `{' '.join(launcher)}`, whose output is above. "
                "The next run goes on from the last checkpoint."
            )
    record: dict[str, Any] = json.loads((job.out / RECORD).read_bytes())
    return record


def _keep_freed_memory() -> None:
    """glibc gives each large tensor back to the system, and the next step faults it in again."""
    if platform.libc_ver()[0] == "glibc":
        for option, size in ((_M_MMAP_THRESHOLD, 1 << 25), (_M_TRIM_THRESHOLD, 1 << 30)):
            ctypes.CDLL(None).mallopt(option, size)


def run(job: Job) -> None:
    _keep_freed_memory()
    # Accelerate joins processes without a GPU only if it is told that there is none.
    accelerator = Accelerator(cpu=not torch.cuda.is_available())
    design = job.design
    tables = [t for t in ENCODED if t is not TRAINING_TEXTS or isinstance(design, FineTunedDesign)]
    shards = (sorted((job.encoded / table.name).iterdir()) for table in tables)
    data = Encoded(*(parquet.scan(files).collect() for files in shards))
    torch.manual_seed(job.seed)
    model: Model | FineTuned
    if isinstance(design, FineTunedDesign):
        model = FineTuned(design, job.base)
    else:
        model = new_model(design, Vocabulary.load(job.encoded))
    model.to(accelerator.device)

    phases, checkpoints = {}, job.checkpoints / job.key()
    for phase in model.phases(data):
        name, checkpoint = f"{job.design.model} {phase.name}", checkpoints / f"{phase.name}.pt"
        named = phase._replace(name=name)
        done = loop.train(named, accelerator, job.validation, job.seed, checkpoint)
        phases[phase.name] = {
            "examples": len(phase.train),
            "steps": done.step,
            "epochs": round(done.rows * accelerator.num_processes / len(phase.train), 3),
            "best_step": done.best_step,
            "validation_loss": None if phase.validation.is_empty() else done.best_loss,
            "curve": done.curve,
        }
        # Times are printed and not recorded, so that two runs give the same files.
        accelerator.print(
            f"{name}: {done.step:,} steps and {done.tokens:,} tokens in {done.seconds:,.0f} s of "
            f"processor time, {done.tokens / max(done.seconds, 1e-9):,.0f} tokens a second",
            flush=True,
        )
    if accelerator.is_main_process:
        parameters = sum(weights.numel() for weights in model.parameters())
        replace_json(job.out / RECORD, {"parameters": parameters, "phases": phases})
        if isinstance(model, FineTuned):
            model.save(job.out / NETWORK)
        else:
            save_file({name: x.cpu() for name, x in model.state_dict().items()}, job.out / WEIGHTS)
    accelerator.end_training()


if __name__ == "__main__":
    try:
        run(Job.model_validate_json(Path(sys.argv[1]).read_bytes()))
    except RecipeDataError as error:
        sys.exit(f"Error: {error}")
