"""Faults painted on clean pictures while training, which reach art that no harvest can run."""

import random
from collections.abc import Callable

import numpy as np
from PIL import Image, ImageChops, ImageFilter, ImageOps

from . import textures
from .scenes import (
    Art,
    chance,
    ink_on,
    log_uniform,
    pen,
    random_box,
    random_font,
    random_point,
    random_sprite,
    random_words,
)
from .shapes import blocks, boxes, faces, glyphs, material, quads, silhouettes, spikes, whole

Painter = Callable[[Image.Image, Art], Image.Image]
NEAREST, BILINEAR = Image.Resampling.NEAREST, Image.Resampling.BILINEAR
TEXT_FAULTS = ("doubled", "piled", "scattered", "squeezed")


def within(fill: Painter, *outlines: Painter) -> Painter:
    def paint(scene: Image.Image, art: Art) -> Image.Image:
        return Image.composite(fill(scene, art), scene, random.choice(outlines)(scene, art))

    return paint


def lit(fill: Image.Image, scene: Image.Image) -> Image.Image:
    """A 3D game still shades a broken texture."""
    if chance(0.5):
        return fill
    if chance(0.5):
        light = Image.frombytes("L", (4, 3), bytes(random.randint(70, 255) for _ in range(12)))
    else:
        gain = log_uniform(1.2, 3)
        light = scene.reduce(random.choice([6, 12])).convert("L")
        light = light.point([min(255, round(20 + level * gain)) for level in range(256)])
    return ImageChops.multiply(fill, light.resize(scene.size, BILINEAR).convert("RGB"))


def tilted(fill: Image.Image) -> Image.Image:
    if chance(0.5):
        return fill
    skew, zoom = random.uniform(0, 0.3), random.uniform(0.4, 0.7)
    terms = (zoom, skew, 0, skew / 3, zoom, 0, random.uniform(0, 0.002), random.uniform(0, 0.003))
    return fill.transform(fill.size, Image.Transform.PERSPECTIVE, terms)


def flat(scene: Image.Image, _: Art) -> Image.Image:
    return lit(textures.flat(scene.size), scene)


def checker(scene: Image.Image, _: Art) -> Image.Image:
    return lit(tilted(textures.checker(scene.size)), scene)


def smeared(scene: Image.Image, _: Art) -> Image.Image:
    """A few texels stretched across the frame."""
    left, top, right, bottom = random_box(scene.size, 0.01, 0.5)
    sliver = (left, top, left + 2, bottom) if chance(0.5) else (left, top, right, top + 2)
    return tilted(scene.resize(scene.size, BILINEAR, sliver))


def stretched(scene: Image.Image, _: Art) -> Image.Image:
    """The scene's own art pulled out along one direction, as by a wrong transform."""
    squeeze, slope = 1 / log_uniform(8, 40), random.uniform(-1, 1) * scene.height / scene.width / 3
    left, top = random.uniform(0, 0.8) * scene.width, scene.height / 3
    terms = (
        (squeeze, 0, left, slope, 1 / 3, top)
        if chance(0.6)
        else (0.5, slope, scene.width / 4, 0, squeeze, top)
    )
    return scene.transform(scene.size, Image.Transform.AFFINE, terms)


def discoloured(scene: Image.Image, _: Art) -> Image.Image:
    bands = list(scene.split())
    for index in random.sample(range(3), random.randint(1, 2)):
        bands[index] = Image.new("L", scene.size, random.choice([0, 255, 255]))
    return Image.merge("RGB", bands) if chance(0.7) else ImageOps.invert(scene)


def static(scene: Image.Image, _: Art) -> Image.Image:
    grain = random.choice([1, 1, 1, 1.5, 2, 3, 5, 9])
    stretch = random.choice([1, 1, 1, 1, 4, 20])
    fill = textures.noise((int(scene.width / grain / stretch) + 1, int(scene.height / grain)))
    if chance(0.15):
        fill = fill.getchannel(0).convert("RGB")
    fill = lit(tilted(fill.resize(scene.size, NEAREST if chance(0.75) else BILINEAR)), scene)
    # Fine noise loses contrast when a large frame is scaled down.
    veil = scene if chance(0.5) else Image.new("RGB", scene.size, (128, 128, 128))
    return fill if chance(0.5) else Image.blend(veil, fill, random.uniform(0.3, 0.9))


def speckled(scene: Image.Image, _: Art) -> Image.Image:
    grain = random.choice([1, 1, 2, 4])
    size = (scene.width // grain, scene.height // grain)
    dots = textures.noise(size)
    cut = round(256 * log_uniform(0.04, 0.4))
    mask = textures.noise(size).getchannel(0).point([255] * cut + [0] * (256 - cut))
    return Image.composite(
        dots.resize(scene.size, NEAREST), scene, mask.resize(scene.size, NEAREST)
    )


def striped(scene: Image.Image, _: Art) -> Image.Image:
    """Rows or columns that were never written."""
    period = round(log_uniform(3, 40))
    length = max(scene.size)
    lines = np.arange(length) % period < random.randint(1, max(1, period // 2))
    if chance(0.3):
        lines &= np.random.random(length) < 0.5
    row = Image.fromarray(lines[None].astype(np.uint8) * random.randint(130, 255))
    mask = row.resize((length, length), NEAREST)
    mask = mask if chance(0.55) else mask.transpose(Image.Transpose.TRANSPOSE)
    return Image.composite(textures.flat(scene.size), scene, mask.crop((0, 0, *scene.size)))


def garbled(scene: Image.Image, art: Art) -> Image.Image:
    """Texture memory that holds pieces of something else."""
    side = random.choice([4, 8, 8, 16])
    source = random.choice(art.pictures).resize((192, 128), NEAREST)
    pixels = np.asarray(source)[..., np.random.permutation(3)] * np.uint8(
        random.choice([1, 1, 3, 7])
    )
    tiles = pixels.reshape(-1, side, 192 // side, side, 3).swapaxes(1, 2).reshape(-1, side, side, 3)
    rows, columns = scene.height // side + 1, scene.width // side + 1
    grid = tiles[np.random.randint(len(tiles), size=(rows, columns))].swapaxes(1, 2)
    return Image.fromarray(grid.reshape(rows * side, -1, 3)[: scene.height, : scene.width])


def mosaic(scene: Image.Image, _: Art) -> Image.Image:
    side = random.randint(7, 22)
    small = scene.resize((scene.width // side, scene.height // side), NEAREST)
    return small.resize(scene.size, NEAREST)


def repeated(scene: Image.Image, _: Art) -> Image.Image:
    left, top, right, bottom = random_box(scene.size, 0.015, 0.25)
    sideways = chance(0.5)
    if chance(0.3):
        top, bottom = (0, scene.height) if sideways else (top, bottom)
        left, right = (left, right) if sideways else (0, scene.width)
    piece, faulty, flips = scene.crop((left, top, right, bottom)), scene.copy(), chance(0.25)
    step = random.choice([-1, 1])
    for copy in range(step, step * random.randint(2, 7), step):
        if flips:
            piece = ImageOps.mirror(piece) if sideways else ImageOps.flip(piece)
        offset = (copy * piece.width, 0) if sideways else (0, copy * piece.height)
        faulty.paste(piece, (left + offset[0], top + offset[1]))
    return faulty


def displaced(scene: Image.Image, _: Art) -> Image.Image:
    if chance(0.3):
        return scene.resize(scene.size, BILINEAR, random_box(scene.size, 0.1, 0.6))
    return ImageChops.offset(scene, *random_point(scene.size))


def torn(scene: Image.Image, _: Art) -> Image.Image:
    faulty = scene.copy()
    if chance(0.4):
        # Every other band comes from another moment.
        depth, moved = random.randint(2, 14), ImageChops.offset(scene, random.randint(5, 40), 0)
        for top in range(0, scene.height, 2 * depth):
            faulty.paste(moved.crop((0, top, scene.width, top + depth)), (0, top))
        return faulty
    for _band in range(random.randint(2, 12)):
        top = random.randrange(scene.height)
        band = scene.crop((0, top, scene.width, top + random.randint(4, 40)))
        faulty.paste(ImageChops.offset(band, random.randint(-70, 70), 0), (0, top))
    return faulty


def ghosted(scene: Image.Image, art: Art) -> Image.Image:
    if chance(0.3):
        ghost = random.choice(art.pictures).resize(scene.size, BILINEAR)
    else:
        right, down = random.choice([-1, 1]) * round(log_uniform(6, 90)), random.randint(-30, 30)
        ghost = scene.copy()
        ghost.paste(scene, (right, down))
    return Image.blend(scene, ghost, random.uniform(0.3, 0.6))


def trails(scene: Image.Image, art: Art) -> Image.Image:
    """What moves leaves copies of itself behind when nothing clears the frame."""
    faulty = scene.copy()
    of_sprite = bool(art.sprites) and chance(0.6)
    if of_sprite:
        mover = random_sprite(art, 20, 110)
        outline, starts = mover, [random_point(scene.size) for _ in range(random.randint(1, 4))]
    else:
        mover, outline, starts = scene, ImageOps.invert(material(scene, art)), [(0, 0)]
    for x, y in starts:
        right, down, bend = random.uniform(-8, 8), random.uniform(-6, 6), random.uniform(-0.3, 0.3)
        for age in range(random.randint(6, 25) if of_sprite else random.randint(5, 10), -1, -1):
            place = (round(x + right * age), round(y + (down + bend * age) * age))
            faulty.paste(mover, place, outline)
    return faulty


def cleared(scene: Image.Image, _: Art) -> Image.Image:
    """What shows through a hole: the clear colour, or the sky's."""
    sky = scene.getpixel((random.randrange(scene.width), 2))
    return Image.new("RGB", scene.size, textures.BLACK if chance(0.5) else sky)


def broken_text(scene: Image.Image, art: Art) -> Image.Image:
    faulty, font = scene.copy(), random_font(art)
    x, y = random_point((scene.width * 3 // 4, scene.height - 20))
    write, size = pen(faulty, font, ink_on(scene.getpixel((x, y)))), font.size
    style, squeeze = random.choice(TEXT_FAULTS), random.uniform(0.12, 0.3)
    for line in range(random.randint(1, 3)):
        words, top = random_words(), y + line * size * 1.4
        if style in ("scattered", "squeezed"):
            jitter = 0.7 * size if style == "scattered" else 0
            for index, glyph in enumerate(words):
                left = x + size * index * squeeze + random.uniform(-jitter, jitter)
                write(left, top + random.uniform(-jitter, jitter), glyph)
            continue
        write(x, top, words)
        for _ in range(random.randint(1, 2)):
            right, down = (
                random.uniform(-0.8, 0.8),
                random.choice([-1, 1]) * random.uniform(0.2, 0.5),
            )
            again = words if style == "doubled" else random_words()
            write(x + right * size, top + down * size, again)
    return faulty


def blown_out(scene: Image.Image, _: Art) -> Image.Image:
    # Relative to the scene's own brightness: a dark scene made twice as bright is merely bright.
    mean = max(25.0, float(np.asarray(scene.reduce(8)).mean()))
    lift = random.uniform(0, 130) if chance(0.5) else 0
    gain = max(1.5, (random.uniform(200, 480) - lift) / mean)
    faulty = scene.point([min(255, round(level * gain + lift)) for level in range(256)] * 3)
    if chance(0.2):
        return ImageChops.lighter(faulty, faulty.filter(ImageFilter.BoxBlur(5)))
    return faulty


def unblended(scene: Image.Image, art: Art) -> Image.Image:
    """Sprites drawn without their alpha, each in the box that should be clear."""
    faulty, sprite = scene.copy(), random_sprite(art, 18, 110) if art.sprites else scene.reduce(6)
    box = Image.new("RGBA", sprite.size, textures.BLACK if chance(0.75) else textures.fault_color())
    box.alpha_composite(sprite.convert("RGBA"))
    for _ in range(random.choice([1, 2, 3, 6])):
        x, y = random_point(scene.size)
        faulty.paste(box, (x - box.width // 2, y - box.height // 2))
    return faulty


# What a surface shows when its texture fails: kind, painter and weight.
SURFACES: tuple[tuple[str, Painter, float], ...] = (
    ("color-block", flat, 5),
    ("color-block", checker, 2),
    ("noise", static, 2),
    ("noise", garbled, 1),
)

# The weights lean towards the kinds GLIB found most often. Mirrored frames and black borders are
# missing because the runtime measures those itself.
PAINTERS: tuple[tuple[str, Painter, float], ...] = (
    ("color-block", within(flat, boxes, boxes, quads, faces, spikes, material, silhouettes), 26),
    ("color-block", within(flat, glyphs, glyphs, blocks, material, whole), 7),
    ("color-block", within(checker, boxes, quads, faces, material, silhouettes, glyphs), 6),
    ("color-block", within(smeared, spikes, spikes, faces, boxes), 8),
    ("color-block", within(stretched, spikes, spikes, faces, material, whole), 7),
    ("color-block", within(discoloured, boxes, faces, material, blocks), 4),
    ("color-block", unblended, 5),
    ("noise", within(static, boxes, quads, faces, material, material, silhouettes, whole), 8),
    ("noise", within(static, glyphs, blocks), 2),
    ("noise", within(speckled, boxes, material, whole), 2.5),
    ("noise", within(striped, boxes, faces, material, whole, whole), 4),
    ("noise", within(garbled, boxes, quads, faces, material, blocks, whole), 4),
    ("noise", within(mosaic, boxes), 1.5),
    ("repetition", repeated, 2),
    ("repetition", within(displaced, boxes, boxes, blocks), 2),
    ("repetition", torn, 2.5),
    ("overlay", within(ghosted, whole, whole, whole, boxes), 3),
    ("overlay", trails, 10),
    ("missing-object", within(cleared, faces, quads, material), 3),
    ("text", broken_text, 7),
    ("overexposed", within(blown_out, whole, whole, whole, boxes, material), 9),
)


def paint_fault(scene: Image.Image, art: Art) -> tuple[str, Image.Image]:
    [(kind, painter, _)] = random.choices(PAINTERS, [weight for *_, weight in PAINTERS])
    return kind, painter(scene, art)


def paint_surface(scene: Image.Image, outline: Image.Image, art: Art) -> tuple[str, Image.Image]:
    [(kind, painter, _)] = random.choices(SURFACES, [weight for *_, weight in SURFACES])
    return kind, Image.composite(painter(scene, art), scene, outline)
