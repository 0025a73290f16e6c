"""Draws training samples: a picture, and which cells of it are at fault."""

import io
import random
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image

from . import scenes
from .corpus import HELD_OUT_MECHANISMS, read_split
from .kinds import KINDS
from .painted_faults import paint_fault
from .paper_rules import paint_rule
from .pictures import VISIBLE_SHARE, Size, changed, fit
from .scenes import Art, chance

# Pictures wait in memory at this size, which leaves room to crop before the model's input.
STORED_SIZE = (512, 288)
# Faulty frames also teach what is clean in their other cells, so they are the majority.
CLEAN_SHARE = 0.35
# A step costs the same however many faults a frame holds, so small ones share a frame.
MOST_FAULTS = 3
CROWDED_SHARE = 0.2
# Share of faulty samples that come from the injectors rather than from painting, by recipe.
INJECTED_SHARE = {"mixed": 0.27, "injected": 1.0, "rules": 0.0}
# Harvested frames come from few games; screenshots bring many.
SCREENSHOT_SHARE = 0.7
BACKDROP_SHARE = 0.06
JPEG_SHARE = 0.25
# Faults of these kinds cannot be told from art unless they change more of the frame than others.
LEAST_SHARE = {
    "repetition": 0.02,
    "overlay": 0.01,
    "missing-object": 0.015,
    "overexposed": 0.03,
    "black-border": 0.08,
}


@dataclass
class Fault:
    # Index into KINDS.
    kind: int
    # Which pixels it changed, at any size.
    mask: np.ndarray


@dataclass
class Sample:
    pixels: np.ndarray
    faults: list[Fault]


def load(path: Path) -> Image.Image:
    with Image.open(path) as picture:
        return fit(picture, STORED_SIZE)


def richness(picture: Image.Image) -> float:
    """Low for mostly flat pictures, on which a painted block is as likely to be art."""
    grey = np.asarray(picture.convert("L").reduce(4), np.int16)
    return float(np.clip(np.mean(np.abs(np.diff(grey)) > 1), 0.1, 0.6))


def files_in(folder: Path, *suffixes: str) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.suffix in suffixes)


def screenshots_in(folder: Path) -> list[Path]:
    return files_in(folder, ".png", ".jpg", ".webp", ".tga")


class Sampler:
    def __init__(self, corpus: Path, art: Path, fonts: Path, recipe: str) -> None:
        self.recipe = recipe
        self.paint = paint_rule if recipe == "rules" else paint_fault
        frames = read_split(corpus, "train")
        frames = [frame for frame in frames if frame.mechanism not in HELD_OUT_MECHANISMS]
        self.pictures = {frame.path: load(frame.path) for frame in frames}
        self.clean = [frame for frame in frames if not frame.kind]
        # A blank frame is also what a fade or a loading screen looks like.
        self.faulty = [
            frame
            for frame in frames
            if frame.kind and self.pictures[frame.path].getcolors(1) is None
        ]
        # An author with many scenes counts for more than one with few, but not in proportion.
        sizes = Counter(frame.author for frame in self.clean)
        self.clean_weights = np.cumsum(
            [sizes[frame.author] ** -0.3 for frame in self.clean]
        ).tolist()
        self.screenshots = [load(path) for path in screenshots_in(art / "screenshots")]
        self.screenshot_weights = np.cumsum(list(map(richness, self.screenshots))).tolist()
        self.art = Art(
            self.screenshots + [self.pictures[frame.path] for frame in self.clean],
            [Image.open(path).convert("RGBA") for path in files_in(art / "sprites", ".png")],
            files_in(fonts, ".ttf"),
        )

    def scene(self, size: Size) -> Image.Image:
        if self.art.sprites and chance(BACKDROP_SHARE):
            return scenes.decorate(scenes.backdrop(size, self.art), self.art)
        if self.screenshots and chance(SCREENSHOT_SHARE):
            [picture] = random.choices(self.screenshots, cum_weights=self.screenshot_weights)
        else:
            [frame] = random.choices(self.clean, cum_weights=self.clean_weights)
            picture = self.pictures[frame.path]
        return scenes.decorate(scenes.reframe([picture], size)[0], self.art)

    def fault(self, size: Size) -> tuple[str, Image.Image, Image.Image]:
        """A kind, a clean picture and its faulty twin."""
        if chance(INJECTED_SHARE[self.recipe]):
            frame = random.choice(self.faulty)
            twins = [self.pictures[frame.twin], self.pictures[frame.path]]
            # A crop could cut a border away and leave only the shift it caused.
            if frame.kind != "black-border":
                twins = scenes.reframe(twins, size)
            return str(frame.kind), twins[0], twins[1]
        clean = self.scene(size)
        kind, faulty = self.paint(clean, self.art)
        return kind, clean, faulty

    def draw(self, size: Size) -> Sample:
        # Faults are painted above the model's resolution, so their edges are scaled like real ones.
        width = 2 * random.randint(190, 230)
        canvas = (width, 2 * round(width * random.uniform(0.25, 0.31)))
        if chance(CLEAN_SHARE):
            return Sample(deliver(self.scene(canvas), size), [])
        faults: list[Fault] = []
        while not faults:
            kind, clean, faulty = self.fault(canvas)
            faults = visible_fault(kind, clean, faulty)
        for _ in range(MOST_FAULTS - 1 if self.recipe != "injected" else 0):
            if sum(fault.mask.mean() for fault in faults) > CROWDED_SHARE:
                break
            kind, painted = self.paint(faulty, self.art)
            added = visible_fault(kind, faulty, painted)
            if added and added[0].mask.mean() < CROWDED_SHARE:
                for fault in faults:
                    fault.mask &= ~added[0].mask
                faults, faulty = faults + added, painted
        return Sample(deliver(faulty, size), faults)


def visible_fault(kind: str, clean: Image.Image, faulty: Image.Image) -> list[Fault]:
    """The fault between two pictures, or none if it changed too little."""
    # Every second pixel is ample for cells eight wide.
    before, after = (
        np.asarray(p.resize((p.width // 2, p.height // 2), Image.Resampling.NEAREST))
        for p in (clean, faulty)
    )
    mask = changed(before, after)
    if kind == "black-border":
        mask &= ~changed(after, np.zeros_like(after))
    visible = mask.mean() >= LEAST_SHARE.get(kind, VISIBLE_SHARE)
    return [Fault(KINDS.index(kind), mask)] if visible else []


def deliver(picture: Image.Image, size: Size) -> np.ndarray:
    """Both classes take the same road to the model, so that it holds no clue to the label."""
    if chance(JPEG_SHARE):
        file = io.BytesIO()
        picture.save(file, "JPEG", quality=random.randint(50, 95))
        picture = Image.open(file)
    return np.asarray(fit(picture, size))
