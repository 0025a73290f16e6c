"""Reads the harvest: a folder a game, of `<shot>.clean.png` and `<shot>.<kind>.<cause>.png`."""

import json
from dataclasses import dataclass
from pathlib import Path

# Never trained on, so that recall on them says how the model meets a bug it was not taught.
HELD_OUT_MECHANISMS = ("light-overflow", "row-pitch", "tiles-stale")


@dataclass(frozen=True)
class Frame:
    path: Path
    game: str
    author: str
    textured3d: bool
    # Both are None for a clean frame.
    kind: str | None
    mechanism: str | None
    # False for a fault that a reviewer found could pass for the game's art.
    visible: bool

    @property
    def twin(self) -> Path:
        return self.path.with_name(f"{self.path.name.split('.')[0]}.clean.png")


def read_split(corpus: Path, split: str) -> list[Frame]:
    frames = []
    for listing in sorted(corpus.glob("[!.]*/game.json")):
        game = json.loads(listing.read_text())
        if game["split"] != split:
            continue
        review = listing.with_name("not-visible.txt")
        hidden = review.read_text().split() if review.exists() else []
        for path in sorted(listing.parent.glob("*.png")):
            _, *label = path.stem.split(".")
            kind, mechanism = (None, None) if label == ["clean"] else label
            facts = (game["id"], game["author"], game["textured3d"])
            frames.append(Frame(path, *facts, kind, mechanism, path.name not in hidden))
    if not frames:
        raise SystemExit(f"{corpus} holds no frames of the {split} split: harvest some first")
    return frames
