"""Styles of art that few of the clean pictures have, and that look like faults until seen."""

import random

import numpy as np
from PIL import Image, ImageDraw, ImageEnhance, ImageFilter

from .scenes import Art, chance, log_uniform, random_box, random_point, random_sprite
from .textures import BLACK, Rgb, any_color

NEAREST, BILINEAR = Image.Resampling.NEAREST, Image.Resampling.BILINEAR
# The thresholds of ordered dithering, from 0 to 1.
BAYER = np.array([[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]]) / 16 + 1 / 32


def dither(scene: Image.Image, _: Art) -> None:
    """Pixel art, whose few colours or whose darkness are mixed dot by dot."""
    pixels = np.asarray(scene.reduce(random.choice([1, 2, 2, 3])))
    height, width = pixels.shape[:2]
    limits = np.tile(BAYER, (height // 4 + 1, width // 4 + 1))[:height, :width, None]
    if chance(0.5):
        step = 255 / random.randint(3, 8)
        pixels = (np.floor(pixels / step + (limits if chance(0.6) else 0.5)) * step).clip(0, 255)
    else:
        lit = Image.fromarray(np.random.uniform(-1, 3, (3, 4)).astype(np.float32))
        light = np.asarray(lit.resize((width, height), BILINEAR))[..., None]
        pixels = pixels * (light > (limits if chance(0.6) else np.random.random(limits.shape)))
    scene.paste(Image.fromarray(pixels.astype(np.uint8)).resize(scene.size, NEAREST))


def sharpen(scene: Image.Image, _: Art) -> None:
    """Small screenshots are softer than the frames that the model will meet."""
    scene.paste(scene.filter(ImageFilter.UnsharpMask(1, random.randint(60, 200), 0)))


def saturate(scene: Image.Image, _: Art) -> None:
    scene.paste(ImageEnhance.Color(scene).enhance(random.uniform(0, 2.2)))


def shade(color: Rgb, gain: float) -> Rgb:
    red, green, blue = (min(255, round((level + 20) * gain)) for level in color)
    return red, green, blue


def lay_floor(scene: Image.Image, art: Art) -> None:
    """A chessboard or a tiled floor, running to a horizon."""
    side, (red, green, blue) = random.randint(8, 24), any_color()
    # Any colour but that of a missing texture.
    light = (red, max(green, min(red, blue)), blue) if chance(0.6) else (230, 230, 230)
    tile = Image.new("RGB", (2 * side, 2 * side), light)
    dark = shade(light, random.uniform(0.1, 0.7)) if chance(0.7) else any_color()
    tile.paste(dark, (0, 0, side, side))
    tile.paste(dark, (side, side, 2 * side, 2 * side))
    grain = random.choice(art.pictures).resize(tile.size, NEAREST)
    tile = Image.blend(tile, grain, random.choice([0, 0.15, 0.3]))
    floor = Image.fromarray(np.tile(np.asarray(tile), (8, 16, 1)))
    width, depth = scene.width, round(scene.height * random.uniform(0.3, 0.8))
    far, near = 8 * side * random.uniform(0.8, 2), 8 * side * random.uniform(0.3, 0.8)
    middle, back = floor.width / 2, 8 * side
    corners = (middle - far, 0, middle - near, back, middle + near, back, middle + far, 0)
    floor = floor.transform((width, depth), Image.Transform.QUAD, corners, BILINEAR)
    scene.paste(floor, (0, scene.height - depth))


def lay_bricks(scene: Image.Image, _: Art) -> None:
    """Bright blocks as in a puzzle. Their bevel is what a missing texture lacks."""
    draw, (left, top, right, bottom) = ImageDraw.Draw(scene), random_box(scene.size, 0.05, 0.4)
    height = random.randint(6, 22)
    width, gap = height * random.choice([1, 1, 2, 3]), random.randint(1, 3)
    palette = [shade(any_color(), random.uniform(0.8, 1.6)) for _ in range(4)]
    for row, y in enumerate(range(top, bottom, height)):
        for x in range(left, right, width):
            if chance(0.8):
                color = palette[row % 4 if gap > 1 else random.randrange(4)]
                box = (x, y, x + width - gap, y + height - gap)
                draw.rectangle(box, color, shade(color, 0.45))
                draw.line((x + 1, y + 1, box[2] - 1, y + 1), (235, 235, 235))


def plant_row(scene: Image.Image, art: Art) -> None:
    """Like things in a line that recedes, such as posts or soldiers, which are no trail."""
    sprite, (x, y) = random_sprite(art, 14, 60), random_point(scene.size)
    right, down = random.choice([-1, 1]) * random.uniform(1, 1.8), random.uniform(-0.4, 0.1)
    shrink = random.uniform(0.86, 1)
    for index in range(random.randint(4, 14)):
        width, height = (max(2, round(side * shrink**index)) for side in sprite.size)
        copy = sprite.resize((width, height), BILINEAR)
        scene.paste(copy, (x, y - height), copy)
        x, y = x + round(right * width), y + round(down * height)


def draw_shapes(scene: Image.Image, _: Art) -> None:
    """The discs, glowing lines and shaded boxes of art that is drawn by code."""
    draw, color = ImageDraw.Draw(scene), any_color()
    for _shape in range(random.randint(2, 8)):
        (x, y), size = random_point(scene.size), log_uniform(5, 40)
        match random.randrange(3):
            case 0:
                draw.circle((x, y), size, color, random.choice([BLACK, shade(color, 1.6)]), 2)
            case 1:
                draw.line((x, y, *random_point(scene.size)), shade(color, 1.6), 1 + int(size / 25))
            case _:
                half, tall = size / 2, size * log_uniform(0.5, 2.5)
                top = [(x - size, y - half), (x, y - size), (x + size, y - half), (x, y)]
                draw.polygon(top, shade(color, 1.2))
                for end, gain in ((x - size, 0.8), (x + size, 0.5)):
                    face = [(x, y), (end, y - half), (end, y - half + tall), (x, y + tall)]
                    draw.polygon(face, shade(color, gain))
