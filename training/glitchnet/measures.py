"""Fixed measurements of a frame that the network would take too long to learn."""

import torch
from torch import Tensor
from torch.nn import functional

# Half an 8-bit step on the scale of ±1.
QUIETEST = 0.004
# Depths of the strips along each edge, as shares of the frame: within letterboxing, and beyond it.
EDGE_DEPTHS = (0.08, 0.16)
SUMMARY_SIZE = 17


def loudness(amount: Tensor) -> Tensor:
    """A logarithm scaled to about ±1. It separates exactly nothing from nearly nothing."""
    return (amount + QUIETEST).log() * 0.5 + 1.5


def quarter_grey(frame: Tensor) -> Tensor:
    return functional.conv2d(frame, frame.new_full((1, 3, 4, 4), 1 / 48), stride=4)


def twin_distances(grey: Tensor) -> Tensor:
    """How far each pixel is from its two mirror images and from the pixels half a frame away.

    Convolutions cannot compare distant areas, and that is what mirrored and tiled frames need.
    """
    left, right = grey.chunk(2, 3)
    top, bottom = grey.chunk(2, 2)
    twins = [grey.flip(3), grey.flip(2), torch.cat([right, left], 3), torch.cat([bottom, top], 2)]
    return (torch.cat(twins, 1) - grey).abs()


def mean(values: Tensor) -> Tensor:
    return values.mean((2, 3), keepdim=True)


def summary(grey: Tensor, distances: Tensor) -> Tensor:
    """Symmetry, contrast, clipping and the darkness of each edge, for faults of the whole frame."""
    height, width = map(int, grey.shape[2:])
    light = (grey + 1) * (grey + 1)
    strips = []
    for depth in EDGE_DEPTHS:
        rows, columns = round(height * depth), round(width * depth)
        strips += [
            light[:, :, :rows],
            light[:, :, -rows:],
            light[..., :columns],
            light[..., -columns:],
        ]
    squares = [mean(distances * distances), *map(mean, strips)]
    white, black = (mean(((sign * grey - 0.94) * 60).sigmoid()) for sign in (1, -1))
    contrast = mean((grey - mean(grey)).abs())
    amounts = torch.cat([torch.cat(squares, 1).sqrt(), contrast, white], 1)
    return torch.cat([loudness(amounts), white * 3, black * 3, mean(grey)], 1)


def surface(frame: Tensor) -> Tensor:
    """Colour and the logarithm of the gradient, at half size.

    Features learnt on photographs barely tell exactly flat from nearly flat, or pure magenta from
    pink, and those are what give a missing texture away.
    """
    steps = frame.new_tensor([[[-1, 1], [-1, 1]], [[-1, -1], [1, 1]], [[1, -1], [-1, 1]]]) / 6
    gradients = functional.conv2d(frame, steps[:, None].repeat(1, 3, 1, 1), stride=2)
    colors = functional.avg_pool2d(frame, 2)
    return torch.cat([colors, loudness(gradients.abs())], 1)
