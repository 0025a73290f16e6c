"""What a broken texture or render target holds."""

import random

import numpy as np
from PIL import Image

from .pictures import Size

Rgb = tuple[int, int, int]

MAGENTA = (255, 0, 255)
BLACK = (0, 0, 0)
# What engines and drivers show for a missing material; GLIB's Rule(F) lists most of them.
FALLBACK_COLORS = (
    MAGENTA,
    MAGENTA,
    BLACK,
    BLACK,
    (255,) * 3,
    (0, 255, 255),
    (255, 0, 0),
    (0, 255, 0),
)


def any_color() -> Rgb:
    return (random.randrange(256), random.randrange(256), random.randrange(256))


def fault_color() -> Rgb:
    return random.choice(FALLBACK_COLORS) if random.random() < 0.6 else any_color()


def flat(size: Size) -> Image.Image:
    return Image.new("RGB", size, fault_color())


def checker(size: Size) -> Image.Image:
    squares = np.indices(size[::-1]) // random.choice([3, 4, 8, 16, 32])
    colors = np.array([BLACK, MAGENTA if random.random() < 0.7 else fault_color()], np.uint8)
    return Image.fromarray(colors[squares.sum(0) % 2])


def noise(size: Size) -> Image.Image:
    return Image.frombytes("RGB", size, random.randbytes(size[0] * size[1] * 3))
