"""Dense supervision for GlitchNet."""

import torch
from torch import Tensor
from torch.nn import functional

from .kinds import KINDS

# A cell is at fault when this much of it changed; cells that changed less are not judged.
FAULTY_CELL_SHARE = 0.15
# One frame often cannot show that something is missing, so insisting would teach false alarms.
KIND_WEIGHTS = [0.5 if kind == "missing-object" else 1.0 for kind in KINDS]
# When large, these leave no part of the frame above suspicion: a copy looks like its original.
FRAME_WIDE = [kind not in ("color-block", "noise", "text") for kind in KINDS]
WIDE_SHARE = 0.05
# The inside of a copied area looks like any other, so only its seams can be asked for.
SHOWS_THROUGHOUT = [kind != "repetition" for kind in KINDS]
# A false alarm costs a user more than one missed frame does.
FALSE_ALARM_WEIGHT = 2.0
# Some planted faults look like art. At 0 they would dominate the loss; at 1 hard ones are ignored.
PATIENCE = 0.3


def miss_loss(logits: Tensor) -> Tensor:
    """Generalised cross-entropy (Zhang and Sabuncu, 2018), which is bounded."""
    return (1 - (PATIENCE * functional.logsigmoid(logits)).exp()) / PATIENCE


def masked_mean(values: Tensor, mask: Tensor) -> Tensor:
    return (values * mask).sum(1) / mask.sum(1).clamp(min=1)


def masked_pool(logits: Tensor, mask: Tensor) -> Tensor:
    """`network.pool` over some cells only."""
    return (logits.masked_fill(~mask, -1e4).softmax(1) * logits).sum(1)


def dense_loss(
    faults: Tensor, kinds: Tensor, shares: Tensor, kind: Tensor, frame: Tensor
) -> tuple[Tensor, Tensor]:
    """The loss, and how near each frame came to a false alarm, from 0 to 1.

    Takes for each planted fault how much of each cell it changed, its kind and its frame's index.
    """
    logits = faults.flatten(1)
    most = shares.amax((1, 2, 3), keepdim=True)
    at_fault = ((shares > 0) & (shares >= (most / 2).clamp(max=FAULTY_CELL_SHARE))).flatten(1)
    # Means within a fault, so that a small one counts as much as a large one.
    misses = masked_mean(miss_loss(logits[frame]), at_fault)
    misses = misses * logits.new_tensor(SHOWS_THROUGHOUT)[kind]
    misses = misses + miss_loss(masked_pool(logits[frame], at_fault))
    targets = kind[:, None].expand_as(at_fault)
    naming = functional.cross_entropy(kinds.flatten(2)[frame], targets, reduction="none")
    found = logits.new_tensor(KIND_WEIGHTS)[kind] * (
        0.5 * misses + 0.2 * masked_mean(naming, at_fault)
    )

    touched = torch.zeros_like(faults).index_add(0, frame, shares)
    untouched = (functional.max_pool2d(touched, 3, 1, 1) == 0).flatten(1)
    frame_wide = logits.new_tensor(FRAME_WIDE)[kind] * (shares.mean((1, 2, 3)) > WIDE_SHARE)
    trust = 1 - 0.9 * logits.new_zeros(len(logits)).index_add(0, frame, frame_wide).clamp(max=1)
    loudest = masked_pool(logits, untouched)
    alarms = masked_mean(functional.softplus(logits), untouched)
    alarms = alarms + 0.5 * functional.softplus(loudest) * untouched.any(1)
    loss = (found.sum() + FALSE_ALARM_WEIGHT * (trust * alarms).sum()) / len(logits)
    return loss, loudest.detach().sigmoid()
