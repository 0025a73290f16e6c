"""Picture handling shared by every stage: the model's preprocessing and fault masks."""

import numpy as np
from PIL import Image

# A channel must move this far (of 255) for a pixel to count as changed: an eighth of the range
# is plain to see, and lighting flicker stays below it.
CHANGED_LEVEL = 32
# Least share of the frame a fault must change to be harvested: 26 pixels square at 640x360.
VISIBLE_SHARE = 0.003
# What the shipped network sees. Its 230 M multiply-adds keep a frame inside the speed budget.
FRAME_SIZE = (352, 192)
# A frame's size while faults are painted on it: larger, so that their edges get scaled too.
CANVAS_SIZE = (420, 230)

Size = tuple[int, int]


def fit(picture: Image.Image, size: Size) -> Image.Image:
    """The model's preprocessing, short of scaling to ±1. The runtime does the same in Rust."""
    picture = picture.convert("RGB")
    if picture.height > picture.width:
        picture = picture.transpose(Image.Transpose.ROTATE_270)
    return picture.resize(size, Image.Resampling.BILINEAR)


def changed(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """Which pixels of two 8-bit RGB pictures differ visibly."""
    moved = np.maximum(first, second) - np.minimum(first, second) > CHANGED_LEVEL
    return moved[..., 0] | moved[..., 1] | moved[..., 2]
