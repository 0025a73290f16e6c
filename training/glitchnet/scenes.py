"""Random crops, places, sprites and words: what scenes and painted faults are made from."""

import functools
import random
import string
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont, ImageOps

from .pictures import CANVAS_SIZE, FRAME_SIZE, Size
from .textures import BLACK, Rgb, any_color

Box = tuple[int, int, int, int]
Pen = Callable[[float, float, str], None]


@dataclass
class Art:
    """What scenes and painted faults are made from."""

    pictures: list[Image.Image]
    # Cut-outs with alpha.
    sprites: list[Image.Image]
    fonts: list[Path]


def chance(probability: float) -> bool:
    return random.random() < probability


def log_uniform(low: float, high: float) -> float:
    return low * (high / low) ** random.random()


def random_box(size: Size, least: float = 0.005, most: float = 0.4) -> Box:
    """A box covering between `least` and `most` of a frame, small ones as often as large."""
    share, aspect = log_uniform(least, most), log_uniform(0.25, 4)
    width = min(size[0], round(CANVAS_SIZE[0] * (share * aspect) ** 0.5))
    height = min(size[1], round(CANVAS_SIZE[1] * (share / aspect) ** 0.5))
    # Drawn from a wider range and clamped, so that boxes often touch an edge.
    left = min(max(random.randint(-20, size[0] - width + 20), 0), size[0] - width)
    top = min(max(random.randint(-20, size[1] - height + 20), 0), size[1] - height)
    return left, top, left + width, top + height


def random_point(size: Size) -> tuple[int, int]:
    return random.randrange(size[0]), random.randrange(size[1])


def window(length: int, share: float, focus: float) -> tuple[float, float]:
    """A stretch that takes `share` of `length` and holds the point at share `focus`."""
    share = min(1, share)
    start = min(max(focus - share * random.uniform(0.15, 0.85), 0), 1 - share)
    return start * length, min(length, (start + share) * length)


def reframe(
    pictures: list[Image.Image], size: Size, focus: tuple[float, float] | None = None
) -> list[Image.Image]:
    """One random crop, flip and grading, applied alike to a picture and its twin.

    `size` may be part of a frame; things keep about the scale that they have in a whole one.
    """
    # Portrait frames reach the model on their side.
    turned = chance(0.05)
    zoom = log_uniform(0.7, 1.4)
    (left, right), (top, bottom) = (
        # A small picture is shown smaller rather than blurred.
        window(length, zoom * log_uniform(0.85, 1.18) * part / whole * max(1, seen / length), at)
        for length, part, whole, seen, at in zip(
            pictures[0].size,
            size[::-1] if turned else size,
            CANVAS_SIZE,
            FRAME_SIZE,
            focus or (random.random(), random.random()),
            strict=True,
        )
    )
    resampling = Image.Resampling.NEAREST if chance(0.2) else Image.Resampling.BILINEAR
    pictures = [
        picture.resize(size[::-1] if turned else size, resampling, (left, top, right, bottom))
        for picture in pictures
    ]
    if turned:
        pictures = [picture.transpose(Image.Transpose.ROTATE_270) for picture in pictures]
    if chance(0.5):
        pictures = [ImageOps.mirror(picture) for picture in pictures]
    if chance(0.25):
        # Any other swap would turn yellow or cyan art into the magenta of a missing texture.
        pictures = [Image.merge("RGB", picture.split()[::-1]) for picture in pictures]
    if chance(0.6):
        gain = 1 if chance(0.6) else random.uniform(0.5, 1.25)
        powers = log_uniform(0.6, 1.4) * np.random.uniform(0.8, 1.2, (3, 1))
        curves = (255 * gain * np.linspace(0, 1, 256) ** powers).round().clip(0, 255)
        pictures = [picture.point(curves.astype(int).ravel().tolist()) for picture in pictures]
    return pictures


def random_sprite(art: Art, low: int = 14, high: int = 130) -> Image.Image:
    sprite = random.choice(art.sprites)
    scale = log_uniform(low, high) / max(sprite.size)
    size = (max(2, round(sprite.width * scale)), max(2, round(sprite.height * scale)))
    return sprite.resize(
        size, Image.Resampling.NEAREST if scale > 1.5 else Image.Resampling.BILINEAR
    )


@functools.cache
def load_font(path: Path, pixels: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, pixels, layout_engine=ImageFont.Layout.BASIC)


def random_font(art: Art) -> ImageFont.FreeTypeFont:
    return load_font(random.choice(art.fonts), random.choice([10, 12, 14, 17, 21, 28, 38, 50]))


def random_words() -> str:
    letters = (random.choice("aeiou" if i % 2 else string.ascii_lowercase) for i in range(14))
    words = "".join(" " if chance(0.12) else letter for letter in letters)[: random.randint(4, 14)]
    number = f" {random.randrange(2000)}" if chance(0.4) else ""
    return random.choice([words.upper(), words.title()]) + number


def ink_on(color: tuple[int, ...]) -> Rgb:
    return any_color() if chance(0.25) else BLACK if sum(color[:3]) > 420 else (255, 255, 255)


def pen(scene: Image.Image, font: ImageFont.FreeTypeFont, ink: Rgb) -> Pen:
    """Writes words at a place, plain or outlined as games often have them."""
    draw, outline = ImageDraw.Draw(scene), round(font.size / 14) if chance(0.35) else 0
    edge = ink_on(ink)
    return lambda x, y, words: draw.text(
        (x, y), words, ink, font, stroke_width=outline, stroke_fill=edge
    )
