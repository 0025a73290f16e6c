"""Muon (Jordan et al., 2024) for convolutions; PyTorch's takes only matrices, in bfloat16."""

from collections.abc import Iterable

import torch
from torch import Tensor

MOMENTUM = 0.9
# The published Newton-Schulz coefficients.
A, B, C = 3.4445, -4.7750, 2.0315


def orthogonalise(matrix: Tensor) -> Tensor:
    if matrix.shape[0] > matrix.shape[1]:
        return orthogonalise(matrix.T).T
    matrix = matrix / (matrix.norm() + 1e-12)
    for _ in range(4):
        gram = matrix @ matrix.T
        matrix = A * matrix + (B * gram + C * gram @ gram) @ matrix
    return matrix


class Muon(torch.optim.Optimizer):
    """Steps are relative to each weight's norm, which the batch norm after it makes arbitrary."""

    def __init__(self, weights: Iterable[Tensor], rate: float) -> None:
        super().__init__(weights, {"lr": rate})

    @torch.no_grad()
    def step(self) -> None:
        [group] = self.param_groups
        for weight in group["params"]:
            velocity = self.state[weight].setdefault("velocity", torch.zeros_like(weight))
            velocity.lerp_(weight.grad, 1 - MOMENTUM)
            update = orthogonalise(weight.grad.lerp(velocity, MOMENTUM).flatten(1))
            norm = weight.norm()
            weight.sub_(
                update.reshape(weight.shape) * (group["lr"] * norm / (update.norm() + 1e-12))
            )
            weight.mul_(norm / weight.norm())
