"""GLIB's four painted rules (section 5.2, Rule(R)), kept as a baseline."""

import random

from PIL import Image

from . import textures
from .painted_faults import mosaic, repeated
from .scenes import Art, random_box


def paint_rule(scene: Image.Image, art: Art) -> tuple[str, Image.Image]:
    faulty, box = scene.copy(), random_box(scene.size)
    match random.choice(["repetition", "blocks", "mosaic", "noise"]):
        case "repetition":
            return "repetition", repeated(scene, art)
        case "blocks":
            for _ in range(random.randint(3, 5)):
                faulty.paste(textures.any_color(), random_box(scene.size, most=0.1))
            return "color-block", faulty
        case "mosaic":
            faulty.paste(mosaic(scene, art).crop(box), box)
        case _:
            faulty.paste(textures.noise(scene.size).crop(box), box)
    return "noise", faulty
