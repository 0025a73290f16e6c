"""Draws training samples: a picture, and which cells of it are at fault."""

import io
import random
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image

from .corpus import HELD_OUT_MECHANISMS, Frame, read_split
from .evidence import evident_change, sampled, share_of, texture
from .kinds import KINDS
from .lookalikes import backdrop, decorate
from .painted_faults import paint_fault, paint_surface
from .paper_rules import paint_rule
from .pictures import CANVAS_SIZE, FRAME_SIZE, Size, changed, fit
from .scenes import Art, chance, reframe

# Pictures wait in memory at up to this size, which leaves room to crop before the model's input.
STORED_SIZE = (512, 288)
# Faulty frames also teach what is clean in their other cells, so they are the majority.
CLEAN_SHARE = 0.36
# A step costs the same however many faults a frame holds, so small ones share a frame.
PIXELS_A_FAULT = 20_000
CROWDED_SHARE = 0.15
# Share of faulty samples that come from the injectors rather than from painting, by recipe.
INJECTED_SHARE = {"mixed": 0.25, "injected": 1.0, "rules": 0.0}
# An injected texture bug also gives the outline of a real surface, to paint other faults on.
REPAINTED_SHARE = 0.4
# The runtime measures these itself.
MEASURED_MECHANISMS = ("mirror-effect", "viewport-wrong")
# Harvested frames come from few games; screenshots bring many.
SCREENSHOT_SHARE = 0.6
BACKDROP_SHARE = 0.05
JPEG_SHARE = 0.15
# A picture that raises false alarms is drawn up to ten times as often as one that never does.
CALM_WEIGHT = 0.1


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
    # Index of the clean picture that it was made from, if it is clean.
    source: int | None = None


@dataclass
class InjectedBug:
    frame: Frame
    clean: Image.Image
    faulty: Image.Image
    # Points on the fault, as shares of the width and height.
    points: np.ndarray


def load(path: Path) -> Image.Image:
    with Image.open(path) as picture:
        sides = sorted(picture.size, reverse=True)
        return fit(picture, (min(sides[0], STORED_SIZE[0]), min(sides[1], STORED_SIZE[1])))


def files_in(folder: Path, *suffixes: str) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.suffix in suffixes)


def screenshots_in(folder: Path) -> list[Path]:
    return files_in(folder, ".png", ".jpg", ".webp", ".tga")


def weights_by_author(frames: list[Frame]) -> np.ndarray:
    """An author with many frames counts for more than one with few, but not in proportion."""
    sizes = Counter(frame.author for frame in frames)
    weights = np.array([sizes[frame.author] ** -0.5 for frame in frames])
    return weights / weights.sum()


def weighted_index(weights: np.ndarray) -> int:
    totals = weights.cumsum()
    return int(totals.searchsorted(random.random() * totals[-1]))


def evident_bugs(frames: list[Frame], twins: dict[Path, Image.Image]) -> list[InjectedBug]:
    bugs = []
    for frame in frames:
        if not frame.kind or frame.mechanism in HELD_OUT_MECHANISMS + MEASURED_MECHANISMS:
            continue
        pair = (twins[frame.twin], load(frame.path))
        canvases = (picture.resize(CANVAS_SIZE, Image.Resampling.NEAREST) for picture in pair)
        if (mask := evident_change(frame.kind, *canvases)) is not None:
            points = np.array(random.choices(np.argwhere(mask), k=32)) / mask.shape
            bugs.append(InjectedBug(frame, *pair, points[:, ::-1]))
    return bugs


class Sampler:
    def __init__(self, corpus: Path, art: Path, fonts: Path, recipe: str) -> None:
        self.recipe = recipe
        self.paint = paint_rule if recipe == "rules" else paint_fault
        frames = read_split(corpus, "train")
        clean = [frame for frame in frames if not frame.kind]
        twins = {frame.path: load(frame.path) for frame in clean}
        self.bugs = evident_bugs(frames, twins)
        if not self.bugs:
            raise SystemExit(f"No bug in {corpus} is evident in one frame: harvest more shots")
        self.bug_weights = weights_by_author([bug.frame for bug in self.bugs])
        screenshots = [load(path) for path in screenshots_in(art / "screenshots")]
        self.art = Art(
            [*twins.values(), *screenshots],
            [Image.open(path).convert("RGBA") for path in files_in(art / "sprites", ".png")],
            files_in(fonts, ".ttf"),
        )
        self.weights = np.append(
            weights_by_author(clean) * (1 - SCREENSHOT_SHARE),
            [SCREENSHOT_SHARE / len(screenshots) for _ in screenshots],
        )
        # Few faults are evident on flat art, so it is seldom painted on.
        richness = [share_of(texture(sampled(picture))) for picture in self.art.pictures]
        self.canvas_weights = self.weights * np.clip(richness, 0.08, 0.4)
        self.alarms = np.full(len(self.weights), 0.2)

    def note_alarms(self, samples: list[Sample], alarms: list[float]) -> None:
        for sample, alarm in zip(samples, alarms, strict=True):
            if sample.source is not None:
                self.alarms[sample.source] += (alarm - self.alarms[sample.source]) / 3

    def scene(self, source: int, size: Size) -> Image.Image:
        if self.art.sprites and chance(BACKDROP_SHARE):
            return decorate(backdrop(size, self.art), self.art)
        return decorate(reframe([self.art.pictures[source]], size)[0], self.art)

    def injected(self, size: Size) -> tuple[str, Image.Image, Image.Image]:
        """A kind, a clean picture and its faulty twin."""
        bug = self.bugs[weighted_index(self.bug_weights)]
        clean, faulty = reframe([bug.clean, bug.faulty], size, tuple(random.choice(bug.points)))
        is_surface = str(bug.frame.mechanism).startswith(("texture", "material"))
        if self.recipe == "mixed" and is_surface and chance(REPAINTED_SHARE):
            outline = Image.fromarray(changed(np.asarray(clean), np.asarray(faulty)))
            kind, faulty = paint_surface(clean, outline, self.art)
            return kind, clean, faulty
        return str(bug.frame.kind), clean, faulty

    def painted(self, size: Size) -> tuple[str, Image.Image, Image.Image]:
        clean = self.scene(weighted_index(self.canvas_weights), size)
        kind, faulty = self.paint(clean, self.art)
        return kind, clean, faulty

    def draw(self, size: Size) -> Sample:
        scale = CANVAS_SIZE[0] / FRAME_SIZE[0] * random.uniform(0.9, 1.1)
        width, height = (2 * round(side * scale * random.uniform(0.95, 1.05) / 2) for side in size)
        if chance(CLEAN_SHARE):
            source = weighted_index(self.weights * (CALM_WEIGHT + self.alarms))
            return Sample(deliver(self.scene(source, (width, height)), size), [], source)
        make = self.injected if chance(INJECTED_SHARE[self.recipe]) else self.painted
        mask = None
        while mask is None:
            kind, clean, faulty = make((width, height))
            mask = evident_change(kind, clean, faulty)
        faults = [Fault(KINDS.index(kind), mask)]
        for _ in range(size[0] * size[1] // PIXELS_A_FAULT if self.recipe != "injected" else 0):
            if sum(share_of(fault.mask) for fault in faults) > CROWDED_SHARE:
                break
            kind, painted = self.paint(faulty, self.art)
            added = evident_change(kind, faulty, painted)
            if added is not None and share_of(added) < 2 * CROWDED_SHARE:
                for fault in faults:
                    fault.mask &= ~added
                faults, faulty = [*faults, Fault(KINDS.index(kind), added)], painted
        return Sample(deliver(faulty, size), [fault for fault in faults if fault.mask.any()])


def deliver(picture: Image.Image, size: Size) -> np.ndarray:
    """Both classes take the same road to the model, so that it holds no clue to the label."""
    if chance(JPEG_SHARE):
        file = io.BytesIO()
        picture.save(file, "JPEG", quality=random.randint(60, 95))
        picture = Image.open(file)
    return np.asarray(fit(picture, size))
