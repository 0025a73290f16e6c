"""Fixed measurements of a frame that the network would take too long to learn."""

import torch
from torch import Tensor
from torch.nn import functional

# Half an 8-bit step on the scale of ±1.
QUIETEST = 0.004
# A channel counts as clipped within about four 8-bit levels of its end.
CLIPPED_BEYOND, CLIPPED_SHARPNESS = 0.97, 100
# Steps across, down and diagonally within two pixels square.
STEPS = ([[-1, 1], [-1, 1]], [[-1, -1], [1, 1]], [[1, -1], [-1, 1]])
# Grey, then the two opponent colours.
MIXES = ([1 / 6, 1 / 6, 1 / 6], [1 / 12, -1 / 12, 0], [1 / 24, 1 / 24, -1 / 12])
SURFACE_CHANNELS = 13


def loudness(amount: Tensor) -> Tensor:
    """A logarithm scaled to about ±1. It separates exactly nothing from nearly nothing."""
    return (amount + QUIETEST).log() * 0.5 + 1.5


def surface(frame: Tensor) -> Tensor:
    """Colour, gradients and clipping, at half size.

    Features learnt on photographs barely tell exactly flat from nearly flat, or pure magenta from
    pink, and those are what give a missing texture away. Only noise changes hue at every pixel.
    """
    kernels = [[[[share * step for step in row] for row in steps] for share in mix]
               for mix in MIXES for steps in STEPS]  # fmt: skip
    # tract pools more slowly than it convolves, so the colours are means in the same convolution.
    means = [[[[(own == kept) / 4] * 2] * 2 for own in range(3)] for kept in range(3)]
    measured = functional.conv2d(frame, frame.new_tensor([*kernels, *means]), stride=2)
    steps, colors = measured[:, :9].abs(), measured[:, 9:]
    # The grey steps stay apart, since a stretched texture has them in one direction only.
    sums = [[index == kept for index in range(9)] for kept in range(3)] + [[0] * 3 + [1] * 6]
    gradients = functional.conv2d(steps, frame.new_tensor(sums)[..., None, None])
    clipped = ((torch.cat([colors, -colors], 1) - CLIPPED_BEYOND) * CLIPPED_SHARPNESS).sigmoid()
    return torch.cat([colors, loudness(gradients), clipped], 1)
