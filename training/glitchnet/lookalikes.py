"""Adds to clean scenes what only looks like a fault: sprites, panels, glows, snow, bars."""

import random

from PIL import Image, ImageChops, ImageDraw, ImageFilter

from . import styles
from .pictures import Size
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
from .textures import BLACK, any_color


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
    write = pen(scene, font, ink)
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
        write(x, y, words)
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


def add_panel(scene: Image.Image, art: Art) -> None:
    """A dialog or an inset: flat like a colour block, but framed and with something in it."""
    left, top, right, bottom = box = random_box(scene.size, 0.02, 0.2)
    fill = (*(any_color() if chance(0.6) else BLACK), random.choice([130, 200, 255, 255]))
    frame = (ink_on(fill), random.randint(1, 3))
    ImageDraw.Draw(scene, "RGBA").rounded_rectangle(box, random.choice([0, 0, 6]), fill, *frame)
    inside = scene.crop((left + 3, top + 3, right - 3, bottom - 3))
    draw, font = ImageDraw.Draw(inside), random_font(art)
    for line in range(random.randint(1, 4)):
        draw.text((4, 2 + line * font.size * 1.3), random_words(), frame[0], font)
    if art.sprites and chance(0.3):
        add_sprites(inside, art)
    scene.paste(inside, (left + 3, top + 3))


def add_glow(scene: Image.Image, _: Art) -> None:
    """A sun, a lamp or a blast, which burns out to white on purpose."""
    side, core = round(log_uniform(20, 130)), random.uniform(1, 3)
    fade = [min(255, round(core * 255 * max(0, 1 - radius / 180) ** 2)) for radius in range(256)]
    halo = Image.radial_gradient("L").resize((side, side)).point(fade)
    tint = [min(255, round(level * gain)) for gain in (1.5, 1, 0.7) for level in range(256)]
    glow = halo.convert("RGB").point(tint)
    x, y = random_point(scene.size)
    box = (x - side // 2, y - side // 2, x - side // 2 + side, y - side // 2 + side)
    scene.paste(ImageChops.add(scene.crop(box), glow), box)


def add_bars(scene: Image.Image, _: Art) -> None:
    """Black bars are never the network's to flag: the runtime measures whether they are even."""
    depth, (width, height) = random.randint(4, 55), scene.size
    sides = [(0, 0, depth, height), (width - depth, 0, width, height)]
    if chance(0.5):
        sides = [(0, 0, width, depth // 2), (0, height - depth // 2, width, height)]
    for side in random.sample(sides, random.randint(1, 2)):
        scene.paste(BLACK, side)


def backdrop(size: Size, art: Art) -> Image.Image:
    """The flat or graded ground of a simple 2D game, with things on it."""
    top = styles.shade(any_color(), random.uniform(0.3, 1.8)) if chance(0.7) else BLACK
    ramp = Image.new("RGB", (1, 2), top)
    ramp.putpixel((0, 1), any_color() if chance(0.4) else top)
    scene = ramp.resize(size, Image.Resampling.BILINEAR)
    # Among textured art, untextured shapes would be faults.
    for _ in range(random.randint(1, 3)):
        random.choice([add_sprites, styles.draw_shapes])(scene, art)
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


def decorate(scene: Image.Image, art: Art) -> Image.Image:
    if chance(0.04):
        scene = spotlight(scene)
    for add, probability in (
        (styles.sharpen, 0.15),
        (styles.saturate, 0.15),
        (styles.lay_floor, 0.04),
        (styles.lay_bricks, 0.04),
        (styles.plant_row, 0.05 if art.sprites else 0),
        (add_sprites, 0.25 if art.sprites else 0),
        (styles.dither, 0.06),
        (add_glow, 0.05),
        (add_weather, 0.04),
        (add_labels, 0.18),
        (add_panel, 0.05),
        (add_gauge, 0.07),
        (add_bars, 0.07),
    ):
        if chance(probability):
            add(scene, art)
    return scene
