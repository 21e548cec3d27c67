"""Muon for the matrices of our own Transformers, AdamW for the rest, and their learning rate."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

import torch
from torch import Tensor, nn

from recipedata.editors.trained.layers import Block

_MOMENTUM, _WEIGHT_DECAY = 0.9, 0.05
#: The shares of a phase in which the learning rate rises from zero, and falls to it.
_WARM_UP, _COOL_DOWN = 0.03, 0.6


def optimizers_for(network: nn.Module) -> list[torch.optim.Optimizer]:
    blocks = (module for module in network.modules() if isinstance(module, Block))
    matrices = dict.fromkeys(p for block in blocks for p in block.parameters() if p.ndim == 2)
    others = [p for p in network.parameters() if p not in matrices]
    adam = torch.optim.AdamW(others, betas=(0.9, 0.98), weight_decay=0, fused=True)
    return [Muon(matrices), adam] if matrices else [adam]


def rate_factor(step: int, steps: int) -> float:
    return min(1.0, (step + 1) / (_WARM_UP * steps), (steps - step) / (_COOL_DOWN * steps))


class Muon(torch.optim.Optimizer):
    """Steps along the orthogonalised momentum, scaled to the size of AdamW's steps.

    PyTorch's own computes in bfloat16, which many processors have to emulate.
    """

    def __init__(self, matrices: Iterable[Tensor]) -> None:
        super().__init__(list(matrices), {"lr": 0.0})

    @torch.no_grad()
    def step(self, closure: Any = None) -> None:  # type: ignore[override]
        (group,) = self.param_groups
        by_shape = defaultdict(list)
        for matrix in (matrix for matrix in group["params"] if matrix.grad is not None):
            momentum = self.state[matrix].setdefault("momentum", torch.zeros_like(matrix))
            update = matrix.grad.lerp(momentum.lerp_(matrix.grad, 1 - _MOMENTUM), _MOMENTUM)
            is_tall = matrix.shape[0] > matrix.shape[1]
            wide, update = (matrix.T, update.T) if is_tall else (matrix, update)
            by_shape[wide.shape].append((wide, update))
        for shape, pairs in by_shape.items():
            updates = _orthogonalised(torch.stack([update for _, update in pairs]))
            for (matrix, _), update in zip(pairs, updates, strict=True):
                matrix.mul_(1 - group["lr"] * _WEIGHT_DECAY)
                matrix.sub_(update, alpha=group["lr"] * 0.2 * shape[1] ** 0.5)


def _orthogonalised(wide: Tensor) -> Tensor:
    """Newton-Schulz iterations, which bring each matrix's singular values near 1."""
    x = wide / (torch.linalg.matrix_norm(wide, keepdim=True) + 1e-7)
    for _ in range(5):
        gram = x @ x.mT
        x = torch.baddbmm(
            x, torch.baddbmm(gram, gram, gram, beta=-4.775, alpha=2.0315), x, beta=3.4445
        )
    result: Tensor = x
    return result
