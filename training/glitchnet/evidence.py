"""Whether one picture can show that a change is a fault.

A grey box in flat art, or a sprite left out, leaves a picture that could be somebody's game.
Training on those would only teach false alarms.
"""

import numpy as np
from PIL import Image

from .pictures import CANVAS_SIZE, changed

# Every second pixel is ample for cells eight wide.
FRAME_SAMPLES = CANVAS_SIZE[0] * CANVAS_SIZE[1] / 4
# Steps between neighbours above this many levels are texture rather than shading.
TEXTURE_LEVEL = 3
# Least share of a whole frame for a fault of each kind. Noise and magenta show when tiny.
LEAST_SHARE = {
    "color-block": 0.004,
    "noise": 0.0015,
    "repetition": 0.015,
    "overlay": 0.012,
    "missing-object": 0.02,
    "text": 0.0015,
    "overexposed": 0.03,
}
# Least textured share of an area that is called textured, and of art that is not wholly flat.
TEXTURED, NOT_FLAT = 0.22, 0.05


def sampled(picture: Image.Image) -> np.ndarray:
    half = (picture.width // 2, picture.height // 2)
    return np.asarray(picture.resize(half, Image.Resampling.NEAREST))


def texture(pixels: np.ndarray) -> np.ndarray:
    light = np.maximum(np.maximum(pixels[..., 0], pixels[..., 1]), pixels[..., 2]).astype(np.int16)
    found = np.zeros(light.shape, bool)
    found[1:, 1:] = np.abs(light[1:, 1:] - light[:-1, :-1]) > TEXTURE_LEVEL
    return found


def share_of(values: np.ndarray) -> float:
    return np.count_nonzero(values) / max(1, values.size)


def block_is_evident(before: np.ndarray, after: np.ndarray, mask: np.ndarray) -> bool:
    """A block gives itself away by its colour, or by wiping out texture in textured art."""
    red, green, blue = colors = after[mask].T.astype(np.int16)
    if share_of(np.minimum(red, blue) > 4 * green + 40) > 0.3:
        return True
    if mask.sum() < LEAST_SHARE["color-block"] * FRAME_SAMPLES or share_of(mask) > 0.75:
        return False
    textured = texture(before)
    is_vivid = (np.ptp(colors, axis=0) > 230) | (colors.min(0) > 245)
    if share_of(is_vivid) > 0.5:
        return share_of(textured[~mask]) > NOT_FLAT
    inside = max(share_of(textured[mask]), share_of(texture(after)[mask]))
    return min(inside, share_of(textured[~mask])) > TEXTURED


def evident_change(kind: str, clean: Image.Image, faulty: Image.Image) -> np.ndarray | None:
    """Which pixels are at fault, at half size; nothing if the faulty picture could be art."""
    before, after = sampled(clean), sampled(faulty)
    mask = changed(before, after)
    if kind == "overexposed":
        mask &= np.sort(after)[..., 1] > 245
    least = LEAST_SHARE["noise" if kind == "color-block" else kind]
    if mask.sum() < least * FRAME_SAMPLES:
        return None
    match kind:
        case "color-block" | "missing-object":
            evident = block_is_evident(before, after, mask)
        case "overexposed":
            evident = min(share_of(texture(after)), share_of(texture(before)[mask])) > NOT_FLAT
        case _:
            evident = share_of(texture(after)[mask]) > 2 * TEXTURED
    return mask if evident else None
