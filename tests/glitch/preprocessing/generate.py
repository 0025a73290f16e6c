"""Writes pictures and what training makes of them, which tests/glitch.rs holds the runtime to.

From training/: PYTHONPATH=. python ../tests/glitch/preprocessing/generate.py
"""

import random
from pathlib import Path

from glitchnet.pictures import fit
from PIL import Image

INPUT_SIZE = (44, 24)
SIZES = {
    "landscape": (112, 63),
    "portrait": (54, 96),
    "square": (50, 50),
    "small": (35, 32),
}

for name, size in SIZES.items():
    # Noise shows up any difference in the filter, its phase or the turn.
    noise = random.Random(name).randbytes(size[0] * size[1] * 3)
    picture = Image.frombytes("RGB", size, noise)
    picture.save(Path(__file__).with_name(f"{name}.png"))
    fit(picture, INPUT_SIZE).save(Path(__file__).with_name(f"{name}-input.png"))
