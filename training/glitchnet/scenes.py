"""Varies clean pictures, and adds what only looks like a fault: sprites, panels, snow, bars."""

import functools
import random
import string
from dataclasses import dataclass
from pathlib import Path

from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageFont, ImageOps

from .pictures import Size
from .textures import BLACK, any_color

Box = tuple[int, int, int, int]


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
    """A box covering between `least` and `most` of the picture, small ones as often as large."""
    share, aspect = log_uniform(least, most), log_uniform(0.25, 4)
    width = max(3, round(size[0] * min(1, (share * aspect) ** 0.5)))
    height = max(3, round(size[1] * min(1, (share / aspect) ** 0.5)))
    # Drawn from a wider range and clamped, so that boxes often touch an edge.
    left = min(max(random.randint(-20, size[0] - width + 20), 0), size[0] - width)
    top = min(max(random.randint(-20, size[1] - height + 20), 0), size[1] - height)
    return left, top, left + width, top + height


def random_point(size: Size) -> tuple[int, int]:
    return random.randrange(size[0]), random.randrange(size[1])


def reframe(pictures: list[Image.Image], size: Size) -> list[Image.Image]:
    """One random crop, flip and grading, applied alike to a picture and its twin."""
    width, height = pictures[0].size
    across, down = (1, 1) if chance(0.35) else (random.uniform(0.55, 1), random.uniform(0.55, 1))
    left, top = random.uniform(0, 1 - across) * width, random.uniform(0, 1 - down) * height
    crop = (left, top, min(width, left + across * width), min(height, top + down * height))
    resampling = Image.Resampling.NEAREST if chance(0.15) else Image.Resampling.BILINEAR
    pictures = [picture.resize(size, resampling, crop) for picture in pictures]
    if chance(0.5):
        pictures = [ImageOps.mirror(picture) for picture in pictures]
    if chance(0.06):
        # Portrait frames reach the model on their side.
        pictures = [picture.transpose(Image.Transpose.ROTATE_270) for picture in pictures]
        pictures = [picture.resize(size, resampling) for picture in pictures]
    if chance(0.6):
        gamma, gain = log_uniform(0.6, 1.4), 1 if chance(0.7) else random.uniform(0.5, 1)
        curves = [
            round(255 * gain * (level / 255) ** power)
            for power in (gamma * random.uniform(0.85, 1.15) for _ in range(3))
            for level in range(256)
        ]
        pictures = [picture.point(curves) for picture in pictures]
    return pictures


def swap_channels(picture: Image.Image) -> Image.Image:
    return Image.merge("RGB", random.sample(picture.split(), 3))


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
    return load_font(random.choice(art.fonts), random.choice([10, 12, 14, 17, 21, 28, 38]))


def random_words() -> str:
    letters = (random.choice("aeiou" if i % 2 else string.ascii_lowercase) for i in range(14))
    words = "".join(" " if chance(0.12) else letter for letter in letters)[: random.randint(4, 14)]
    number = f" {random.randrange(2000)}" if chance(0.4) else ""
    return random.choice([words.upper(), words.title()]) + number


def ink_on(color: tuple[int, ...]) -> tuple[int, int, int]:
    return any_color() if chance(0.25) else BLACK if sum(color[:3]) > 420 else (255, 255, 255)


def add_sprites(scene: Image.Image, art: Art) -> None:
    for _ in range(random.randint(1, 3)):
        sprite = random_sprite(art)
        x, y = random_point(scene.size)
        in_row = chance(0.3)
        for index in range(random.choice([1, 1, 2, 4, 9])):
            place = (x + index * sprite.width, y) if in_row else random_point(scene.size)
            scene.paste(
                sprite, (place[0] - sprite.width // 2, place[1] - sprite.height // 2), sprite
            )


def add_labels(scene: Image.Image, art: Art) -> None:
    """Lines of text, bare or on buttons."""
    draw, font = ImageDraw.Draw(scene, "RGBA"), random_font(art)
    x, y = random_point((scene.width * 3 // 4, scene.height - 20))
    panel = (*(any_color() if chance(0.6) else BLACK), random.choice([0, 0, 150, 255, 255]))
    ink = ink_on(panel if panel[3] else scene.getpixel((x, y)))
    outline, radius, pad = (
        ink if chance(0.5) else None,
        random.choice([0, 4, 9]),
        random.randint(3, 12),
    )
    for _ in range(random.randint(1, 3)):
        words = random_words()
        left, top, right, bottom = draw.textbbox((x, y), words, font)
        if panel[3]:
            box = (left - 2 * pad, top - pad, right + 2 * pad, bottom + pad)
            draw.rounded_rectangle(box, radius, panel, outline)
        if chance(0.2):
            draw.text((x + 1, y + 1), words, BLACK, font)
        draw.text((x, y), words, ink, font)
        y += round(font.size * 1.3) + (2 * pad if panel[3] else 0)


def add_gauge(scene: Image.Image, _: Art) -> None:
    draw = ImageDraw.Draw(scene)
    x, y = random.randrange(scene.width), random.choice([8, 20, scene.height - 24])
    width, height = random.randint(40, 140), random.randint(5, 14)
    draw.rectangle((x, y, x + width, y + height), (30, 30, 30), any_color())
    draw.rectangle((x + 1, y + 1, x + random.randint(8, width), y + height - 1), any_color())


def add_weather(scene: Image.Image, _: Art) -> None:
    draw = ImageDraw.Draw(scene, "RGBA")
    color = (*((255, 255, 255) if chance(0.7) else any_color()), random.randint(120, 255))
    right, down = (random.randint(-4, 4), random.randint(5, 14)) if chance(0.3) else (1, 1)
    for _flake in range(random.randint(30, 250)):
        x, y = random_point(scene.size)
        draw.line((x, y, x + right, y + down), color, random.randint(1, 2))


def letterbox(scene: Image.Image) -> Image.Image:
    """Even bars, up to those of a 4:3 game on a 16:9 screen."""
    bar = random.uniform(0.02, 0.125)
    x, y = (round(scene.width * bar), 0) if chance(0.5) else (0, round(scene.height * bar))
    inner = scene.resize((scene.width - 2 * x, scene.height - 2 * y), Image.Resampling.BILINEAR)
    return ImageOps.expand(inner, (x, y))


def backdrop(size: Size, art: Art) -> Image.Image:
    """The flat or graded ground of a simple 2D game, with things on it."""
    top = any_color() if chance(0.5) else BLACK
    ramp = Image.new("RGB", (1, 2), top)
    ramp.putpixel((0, 1), any_color() if chance(0.4) else top)
    scene = ramp.resize(size, Image.Resampling.BILINEAR)
    for _ in range(random.randint(1, 3)):
        add_sprites(scene, art)
    return scene


def spotlight(scene: Image.Image) -> Image.Image:
    """A lit patch in the dark, whose black surround is no border."""
    mask = Image.new("L", (scene.width // 8, scene.height // 8))
    width, height = mask.size
    x, y = random.uniform(0.1, 0.35) * width, random.uniform(-0.6, 0.3) * height
    ImageDraw.Draw(mask).ellipse((x, y, width - x, height - y), 255)
    mask = mask.filter(ImageFilter.BoxBlur(random.randint(0, 3)))
    return ImageChops.multiply(
        scene, mask.resize(scene.size, Image.Resampling.BILINEAR).convert("RGB")
    )


def symmetric(scene: Image.Image, art: Art) -> Image.Image:
    """An arena or corridor: alike on both sides, but for the things in it."""
    half = scene.width // 2 + random.randint(-6, 6)
    scene.paste(ImageOps.mirror(scene.crop((0, 0, half, scene.height))), (half, 0))
    add_sprites(scene, art)
    return scene


def decorate(scene: Image.Image, art: Art) -> Image.Image:
    if chance(0.25):
        scene = swap_channels(scene)
    if chance(0.08):
        scene = spotlight(scene)
    if art.sprites and chance(0.04):
        scene = symmetric(scene, art)
    for add, probability in (
        (add_sprites, 0.35 if art.sprites else 0),
        (add_labels, 0.3),
        (add_gauge, 0.1),
        (add_weather, 0.05),
    ):
        if chance(probability):
            add(scene, art)
    return letterbox(scene) if chance(0.07) else scene
