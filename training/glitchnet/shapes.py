"""Outlines for painted faults, as 8-bit masks."""

import math
import random

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from .scenes import Art, chance, log_uniform, random_box, random_point, random_sprite


def boxes(scene: Image.Image, _: Art) -> Image.Image:
    mask = Image.new("L", scene.size)
    for _box in range(random.choice([1, 1, 1, 2, 4])):
        mask.paste(255, random_box(scene.size, 0.004, 0.3))
    return mask


def quads(scene: Image.Image, _: Art) -> Image.Image:
    """Several copies of one sprite's rectangle, as when their shared texture fails."""
    mask = Image.new("L", scene.size)
    width = round(log_uniform(10, 60))
    height = round(width * log_uniform(0.6, 1.6))
    on_grid = chance(0.4)
    for _quad in range(random.randint(2, 14)):
        x, y = random_point(scene.size)
        x, y = (x - x % width, y - y % height) if on_grid else (x, y)
        mask.paste(255, (x, y, x + width, y + height))
    return mask


def glyphs(scene: Image.Image, _: Art) -> Image.Image:
    """Lines of text or icons whose letters have all become their rectangles."""
    mask = Image.new("L", scene.size)
    height = round(log_uniform(6, 26))
    width = round(height * random.uniform(0.5, 1))
    (left, top), gap = random_point(scene.size), random.choice([0, 1, 2, 4])
    for line in range(random.randint(1, 4)):
        for index in range(random.randint(3, 14)):
            x, y = left + (index - 4) * (width + gap), top + round(line * height * 1.4)
            if chance(0.85):
                mask.paste(255, (x, y + random.choice([0, 0, height // 4]), x + width, y + height))
    return mask


def blocks(scene: Image.Image, _: Art) -> Image.Image:
    """Small squares on a grid, as failing video memory leaves them."""
    side = round(log_uniform(4, 20))
    grid = np.random.random((scene.height // side, scene.width // side)) < log_uniform(0.05, 0.5)
    mask = Image.fromarray(grid.astype(np.uint8) * 255).resize(scene.size, Image.Resampling.NEAREST)
    box = random_box(scene.size, 0.05, 1)
    within = Image.new("L", scene.size)
    within.paste(mask.crop(box), box)
    return within


def faces(scene: Image.Image, _: Art) -> Image.Image:
    """Triangles and quadrilaterals, like a mesh's faces in perspective."""
    mask = Image.new("L", scene.size)
    for _face in range(random.choice([1, 1, 2, 5])):
        (x, y), radius = random_point(scene.size), log_uniform(18, 170)
        angles = sorted(random.uniform(0, math.tau) for _ in range(random.choice([3, 4, 4, 5])))
        corners = [(x + radius * math.cos(a), y + radius * math.sin(a) * 0.7) for a in angles]
        ImageDraw.Draw(mask).polygon(corners, 255)
    return mask


def spikes(scene: Image.Image, _: Art) -> Image.Image:
    """The long thin triangles of thrown vertices."""
    mask = Image.new("L", scene.size)
    (x, y), tip, spread = random_point(scene.size), random_point(scene.size), log_uniform(8, 70)
    shared_tip = chance(0.5)
    for _spike in range(random.choice([1, 2, 4, 8, 16])):
        tip = tip if shared_tip else random_point(scene.size)
        base = [(random.gauss(x, spread), random.gauss(y, spread))]
        base.append((random.gauss(base[0][0], 14), random.gauss(base[0][1], 14)))
        far = (2 * tip[0] - scene.width / 2, 2 * tip[1] - scene.height / 2)
        ImageDraw.Draw(mask).polygon([*base, far], 255)
    return mask


def material(scene: Image.Image, _: Art) -> Image.Image:
    """Everything of about one colour, which follows the outlines of the scene's own objects."""
    small = np.asarray(scene.reduce(2).filter(ImageFilter.BoxBlur(1)), np.int16)
    x, y = random_point((small.shape[1], small.shape[0]))
    distance = np.abs(small - small[y, x])
    near = distance[..., 0] + distance[..., 1] + distance[..., 2] < random.randint(25, 80)
    mask = Image.fromarray(near.astype(np.uint8) * 255).filter(ImageFilter.BoxBlur(2))
    return mask.resize(scene.size, Image.Resampling.BILINEAR).point([0] * 128 + [255] * 128)


def silhouettes(scene: Image.Image, art: Art) -> Image.Image:
    if not art.sprites:
        return faces(scene, art)
    mask, outline = Image.new("L", scene.size), random_sprite(art, 25, 180).getchannel("A")
    for _ in range(random.choice([1, 1, 3, 6])):
        x, y = random_point(scene.size)
        mask.paste(255, (x - outline.width // 2, y - outline.height // 2), outline)
    return mask


def whole(scene: Image.Image, _: Art) -> Image.Image:
    return Image.new("L", scene.size, 255)
