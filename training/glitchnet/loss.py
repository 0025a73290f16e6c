"""Dense supervision for GlitchNet."""

import torch
from torch import Tensor
from torch.nn import functional

from .kinds import KINDS

# A cell is at fault when this much of it changed; cells that changed less are not judged.
FAULTY_CELL_SHARE = 0.15
# One frame often cannot show that something is missing, so insisting would teach false alarms.
KIND_WEIGHTS = [0.3 if kind == "missing-object" else 1.0 for kind in KINDS]
# These faults leave no part of the frame above suspicion: a copy looks like its original.
FRAME_WIDE = [kind not in ("color-block", "noise", "text") for kind in KINDS]
# A false alarm costs a user more than one missed frame does.
FALSE_ALARM_WEIGHT = 1.5
# Some planted faults look like art. At 0 they would dominate the loss; at 1 hard ones are ignored.
PATIENCE = 0.25


def miss_loss(logits: Tensor) -> Tensor:
    """Generalised cross-entropy (Zhang and Sabuncu, 2018), which is bounded."""
    return (1 - (PATIENCE * functional.logsigmoid(logits)).exp()) / PATIENCE


def masked_mean(values: Tensor, mask: Tensor) -> Tensor:
    return (values * mask).sum(1) / mask.sum(1).clamp(min=1)


def masked_pool(logits: Tensor, mask: Tensor) -> Tensor:
    """`network.pool` over some cells only."""
    return (logits.masked_fill(~mask, -1e4).softmax(1) * logits).sum(1)


def dense_loss(faults: Tensor, kinds: Tensor, shares: Tensor, kind: Tensor) -> Tensor:
    """`shares` is how much of each cell changed; `kind` is -1 for clean frames."""
    logits, is_faulty, known_kind = faults.flatten(1), kind >= 0, kind.clamp(min=0)
    most = shares.amax((1, 2, 3), keepdim=True)
    at_fault = ((shares > 0) & (shares >= (most / 2).clamp(max=FAULTY_CELL_SHARE))).flatten(1)
    untouched = (functional.max_pool2d(shares, 3, 1, 1) == 0).flatten(1)
    weight = logits.new_tensor(KIND_WEIGHTS)[known_kind] * is_faulty
    trust = 1 - 0.9 * logits.new_tensor(FRAME_WIDE)[known_kind] * is_faulty

    # Means within a frame, so that a small fault counts as much as a large one.
    misses = 0.5 * masked_mean(miss_loss(logits), at_fault)
    misses = misses + 0.5 * miss_loss(masked_pool(logits, at_fault))
    alarms = masked_mean(functional.softplus(logits), untouched)
    alarms = alarms + 0.4 * functional.softplus(masked_pool(logits, untouched)) * untouched.any(1)
    targets = known_kind[:, None].expand_as(logits)
    naming = functional.cross_entropy(kinds.flatten(2), targets, reduction="none")
    naming = 0.3 * masked_mean(naming, at_fault)
    return torch.mean(weight * (misses + naming) + FALSE_ALARM_WEIGHT * trust * alarms)
