"""The one training loop, with its batches, validation, early stopping and checkpoints.

A step's batch and noise follow from the seed and the step's number alone. So a checkpoint needs no
random state, and a resumed run gives the weights of an unbroken one.
"""

import math
import os
import sys
import time
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import count, islice
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import polars as pl
import torch
from accelerate import Accelerator
from numpy.typing import NDArray
from torch import Tensor, nn
from tqdm import tqdm

from recipedata.editors.trained.optimizer import optimizers_for, rate_factor
from recipedata.editors.trained.settings import Schedule, Validation
from recipedata.errors import RecipeDataError
from recipedata.files.atomic import drafting

Batch = dict[str, Tensor]
#: A checkpoint is written at each validation, and after this many seconds without one.
CHECKPOINT_SECONDS = 120
#: Examples are sorted by length within runs of this many batches.
_BUCKET = 50


class Phase(NamedTuple):
    """`network(**collate(rows, random))` is the loss of some rows of `train` or `validation`."""

    name: str
    network: nn.Module
    schedule: Schedule
    train: pl.DataFrame
    validation: pl.DataFrame
    length: pl.Expr
    """A row's number of tokens."""
    collate: Callable[[pl.DataFrame, np.random.Generator], Batch]


@dataclass
class Progress:
    step: int = 0
    is_finished: bool = False
    #: A point for each validation: `step`, `train_loss` and `validation_loss`.
    curve: list[dict[str, Any]] = field(default_factory=list)
    #: The train losses since the last one.
    losses: list[float] = field(default_factory=list)
    best_step: int = 0
    best_loss: float = math.inf
    #: What the main process has read, and its processor time, without validation.
    rows: int = 0
    tokens: int = 0
    seconds: float = 0.0


def train(
    phase: Phase, accelerator: Accelerator, settings: Validation, seed: int, checkpoint: Path
) -> Progress:
    """Goes on from the checkpoint, if there is one. The network ends with its best weights."""
    network, schedule = phase.network, phase.schedule
    model, *optimizers = accelerator.prepare(network, *optimizers_for(network))
    progress, best = Progress(), _copy(network)
    if checkpoint.exists():
        saved = _load(checkpoint)
        progress, best = Progress(**saved["progress"]), saved["best"]
        network.load_state_dict(saved["weights"])
        for optimizer, state in zip(optimizers, saved["optimizers"], strict=True):
            optimizer.load_state_dict(state)

    rank, ranks = accelerator.process_index, accelerator.num_processes
    lengths = phase.train.select(phase.length).to_series().to_numpy()
    epochs = (_batches(lengths, schedule.batch, np.random.default_rng([seed, n])) for n in count())
    batches = islice(
        (b for epoch in epochs for b in epoch), progress.step * ranks + rank, None, ranks
    )
    interval, saved_at = math.ceil(schedule.steps / settings.checks), time.monotonic()
    bar = tqdm(
        desc=phase.name,
        total=schedule.steps,
        initial=progress.step,
        disable=progress.is_finished or not accelerator.is_main_process,
        mininterval=1 if sys.stderr.isatty() else 30,
    )
    while not progress.is_finished:
        started, rows = time.process_time(), next(batches)
        random = np.random.default_rng([seed, progress.step, rank])
        torch.manual_seed(int(random.integers(1 << 62)))
        model.train()
        loss = model(**_on(accelerator, phase.collate(phase.train[rows], random)))
        accelerator.backward(loss)
        accelerator.clip_grad_norm_(model.parameters(), 1.0)
        for optimizer in optimizers:
            rate = schedule.learning_rate * rate_factor(progress.step, schedule.steps)
            optimizer.param_groups[0]["lr"] = rate
            optimizer.step()
            optimizer.zero_grad()
        progress.step += 1
        progress.losses.append(accelerator.reduce(loss.detach(), "mean").item())
        progress.rows += len(rows)
        progress.tokens += int(lengths[rows].sum())
        progress.seconds += time.process_time() - started
        if not math.isfinite(progress.losses[-1]):
            raise RecipeDataError(
                f"The loss of {phase.name} is not a number at step {progress.step:,}. "
                "Lower its learning_rate in models/params.yaml."
            )

        if is_check := (progress.step % interval == 0 or progress.step == schedule.steps):
            point = {
                "step": progress.step,
                "train_loss": round(sum(progress.losses) / len(progress.losses), 4),
                "validation_loss": _validate(phase, accelerator, settings.examples, seed),
            }
            progress.curve.append(point)
            progress.losses = []
            bar.set_postfix({name: point[name] for name in list(point)[1:]}, refresh=False)
            # With nothing to validate on, the last weights are the best.
            score = point["validation_loss"]
            if score is None or score < progress.best_loss:
                progress.best_step, best = progress.step, _copy(network)
                progress.best_loss = math.inf if score is None else score
            is_stuck = progress.step - progress.best_step >= settings.patience * interval
            progress.is_finished = is_stuck or progress.step == schedule.steps
        bar.update()
        is_due = is_check or time.monotonic() - saved_at > CHECKPOINT_SECONDS
        if is_due and accelerator.is_main_process:
            states = [optimizer.state_dict() for optimizer in optimizers]
            weights = {"weights": network.state_dict(), "best": best, "optimizers": states}
            _save({"progress": vars(progress), **weights}, checkpoint)
            saved_at = time.monotonic()
    bar.close()
    network.load_state_dict(best)
    network.eval()
    accelerator.free_memory()
    return progress


def _batches(
    lengths: NDArray[np.integer], size: int, random: np.random.Generator
) -> Iterator[list[int]]:
    """One epoch. A batch has rows of like length, and about the tokens of `size` average rows."""
    shuffled, budget = random.permutation(len(lengths)), size * float(lengths.mean())
    batches: list[list[int]] = []
    for run in np.array_split(shuffled, math.ceil(len(lengths) / (size * _BUCKET))):
        run = run[np.argsort(lengths[run], kind="stable")]
        totals = np.cumsum(lengths[run], dtype=np.int64)
        parts = max(1, round(totals[-1] / budget))
        cuts = np.searchsorted(totals, np.arange(1, parts) * totals[-1] / parts)
        batches += [part.tolist() for part in np.split(run, cuts) if len(part)]
    return (batches[at] for at in random.permutation(len(batches)))


@torch.no_grad()
def _validate(phase: Phase, accelerator: Accelerator, most: int, seed: int) -> float | None:
    """The mean loss of the same batches, with the same noise, each time."""
    if phase.validation.is_empty():
        return None
    random = np.random.default_rng(seed)
    rows = phase.validation[random.permutation(len(phase.validation))[:most]]
    lengths = rows.select(phase.length).to_series().to_numpy()
    phase.network.eval()
    losses = [
        phase.network(**_on(accelerator, phase.collate(rows[batch], random)))
        for batch in _batches(lengths, phase.schedule.batch, random)
    ]
    # Every process must come to the same decision to stop.
    return round(float(accelerator.reduce(torch.stack(losses).mean(), "mean")), 4)


def _on(accelerator: Accelerator, batch: Batch) -> Batch:
    return {name: tensor.to(accelerator.device) for name, tensor in batch.items()}


def _copy(network: nn.Module) -> dict[str, Tensor]:
    return {name: tensor.to("cpu", copy=True) for name, tensor in network.state_dict().items()}


def _load(path: Path) -> Any:
    try:
        # PyTorch writes a checksum for each tensor, and does not check it.
        with zipfile.ZipFile(path) as archive:
            if archive.testzip():
                raise zipfile.BadZipFile
        return torch.load(path, map_location="cpu", weights_only=True)
    except Exception as error:  # Damaged bytes raise many kinds of error.
        raise RecipeDataError(
            f"The checkpoint {path} is damaged. Delete it, and run the command again to train "
            "that phase from its start."
        ) from error


def _save(state: dict[str, Any], path: Path) -> None:
    with drafting(path) as draft, draft.open("wb") as file:
        torch.save(state, file)
        os.fsync(file.fileno())
