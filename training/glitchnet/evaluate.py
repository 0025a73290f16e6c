"""Measures a model through `pixelblame glitch`, so the figures are those of the shipped wasm."""

import json
import random
import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from .corpus import HELD_OUT_MECHANISMS, Frame, read_split
from .kinds import KINDS
from .pictures import changed

COMMAND = Path(__file__).parents[2] / "dist" / "cli.js"
# A peak is on the fault when a changed pixel lies within its cell of the heat map, which
# reaches about this share of the frame's longer side each way.
PEAK_REACH = 0.0125
BOOTSTRAP_ROUNDS = 2000


@dataclass
class Outcome:
    frame: Frame
    verdict: dict[str, Any]

    def flagged(self) -> bool:
        return bool(self.verdict["glitch"])

    def kind_is_right(self) -> bool:
        return bool(self.verdict.get("kind") == self.frame.kind)

    def peak_is_on_fault(self) -> bool:
        pictures = (Image.open(path).convert("RGB") for path in (self.frame.twin, self.frame.path))
        mask = changed(*map(np.asarray, pictures))
        x, y = (round(self.verdict["peak"][axis]) for axis in "xy")
        reach = round(PEAK_REACH * max(mask.shape))
        return bool(mask[max(0, y - reach) : y + reach, max(0, x - reach) : x + reach].any())


def check(paths: list[Path], model: Path) -> dict[Path, dict[str, Any]]:
    # The exit status only says whether a glitch was found.
    arguments = ["node", str(COMMAND), "glitch", *map(str, paths), "--json", "--model", str(model)]
    report = json.loads(subprocess.run(arguments, stdout=subprocess.PIPE, check=False).stdout)
    return {Path(verdict["file"]).resolve(): verdict for verdict in report["frames"]}


def show(label: str, outcomes: list[Outcome], holds: Callable[[Outcome], bool]) -> None:
    """A rate with its 95% interval, resampling whole games since their frames are alike."""
    by_game: dict[str, list[bool]] = {}
    for outcome in outcomes:
        by_game.setdefault(outcome.frame.game, []).append(holds(outcome))
    if not by_game:
        return
    counts = np.array([(sum(results), len(results)) for results in by_game.values()])
    draw = random.Random(0)
    rounds = np.array(
        [np.sum(draw.choices(counts, k=len(counts)), 0) for _ in range(BOOTSTRAP_ROUNDS)]
    )
    low, high = np.quantile(rounds[:, 0] / rounds[:, 1], [0.025, 0.975])
    hits, total = counts.sum(0)
    print(f"{label:42} {hits / total:6.1%}  {hits:4}/{total:<4}  ({low:.0%} to {high:.0%})")


def evaluate_split(corpus: Path, split: str, model: Path) -> None:
    frames = read_split(corpus, split)
    verdicts = check(sorted({frame.path.parent for frame in frames}), model)
    outcomes = [Outcome(frame, verdicts[frame.path.resolve()]) for frame in frames]
    clean = [outcome for outcome in outcomes if not outcome.frame.kind]
    planted = [outcome for outcome in outcomes if outcome.frame.kind]
    faulty = [outcome for outcome in planted if outcome.frame.visible]
    found = [outcome for outcome in planted if outcome.flagged()]
    games = {frame.game: frame.textured3d for frame in frames}
    authors = {frame.author for frame in frames}
    print(f"{len(games)} games, {sum(games.values())} textured 3D, {len(authors)} authors")
    clean_scores, faulty_scores = (
        np.array([outcome.verdict["score"] for outcome in group]) for group in (clean, faulty)
    )
    ranking = np.sign(faulty_scores[:, None] - clean_scores).mean() / 2 + 0.5
    print(f"area under the ROC curve, on visible faults {ranking:.3f}")
    show("clean frames flagged", clean, Outcome.flagged)
    show("recall on all that was planted", planted, Outcome.flagged)
    print("Recall from here on is on visible faults.")
    show("recall", faulty, Outcome.flagged)
    held_out = [outcome for outcome in faulty if outcome.frame.mechanism in HELD_OUT_MECHANISMS]
    show("recall, mechanisms held out", held_out, Outcome.flagged)
    show("kind right, of found", found, Outcome.kind_is_right)
    show("peak on the fault, of found", found, Outcome.peak_is_on_fault)
    show("recall, textured 3D", [o for o in faulty if o.frame.textured3d], Outcome.flagged)
    for kind in KINDS:
        show(f"recall, {kind}", [o for o in faulty if o.frame.kind == kind], Outcome.flagged)
    for cause in sorted({str(outcome.frame.mechanism) for outcome in faulty}):
        show(f"recall, {cause}", [o for o in faulty if o.frame.mechanism == cause], Outcome.flagged)


def evaluate_pictures(folder: Path, model: Path) -> None:
    """Pictures without twins, sorted into `glitch/` and `clean/`."""
    for label in ("glitch", "clean"):
        verdicts = check([folder / label], model).values()
        print(f"{label}: {sum(verdict['glitch'] for verdict in verdicts)}/{len(verdicts)} flagged")
