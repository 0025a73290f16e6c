"""Plays native OpenGL games under gl-shim.c and saves clean frames with their faulty twins."""

import contextlib
import json
import os
import random
import select
import shutil
import signal
import struct
import subprocess
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from . import textures
from .pictures import VISIBLE_SHARE, changed

STAND_IN_SIZE = (64, 64)
FRAME_MILLISECONDS = 50
# Games that cap their frame rate creep on while the clock is held. A twin is kept when that
# motion is at most this share of what the bug changed.
MOTION_TOLERANCE = 0.15
# Many attempts strike a draw that is hidden or tiny.
ATTEMPTS_PER_BUG = 3
TRAIL_FRAMES = 6
SAVED_SIZE = (640, 640)

Output = IntEnum("Output", "DISCARD DRAW CAPTURE", start=0)
Bug = IntEnum("Bug", "NONE TEXTURE DROP BLEND_OFF ADDITIVE TRANSFORM SKIP_CLEAR", start=0)

# Label, the shim's bug, and what stands in for a texture.
MECHANISMS = (
    ("color-block.texture-flat", Bug.TEXTURE, textures.flat),
    ("color-block.texture-flat", Bug.TEXTURE, textures.flat),
    ("color-block.texture-checker", Bug.TEXTURE, textures.checker),
    ("noise.texture-uninitialised", Bug.TEXTURE, textures.noise),
    ("color-block.blending-off", Bug.BLEND_OFF, textures.flat),
    ("color-block.transform-wrong", Bug.TRANSFORM, textures.flat),
    ("missing-object.draws-dropped", Bug.DROP, textures.flat),
    ("overexposed.blending-additive", Bug.ADDITIVE, textures.flat),
)


@dataclass
class Order:
    """The `order` structure of gl-shim.c."""

    milliseconds: int = 0
    output: Output = Output.CAPTURE
    bug: Bug = Bug.NONE
    texture_seed: int = 0
    lots: tuple[float, float] = (0, 0)
    stretch: tuple[float, ...] = (1, 1, 1)
    stand_in: bytes = bytes(STAND_IN_SIZE[0] * STAND_IN_SIZE[1] * 3)

    def pack(self) -> bytes:
        numbers = (self.milliseconds, self.output, self.bug, self.texture_seed)
        return struct.pack("4i5f", *numbers, *self.lots, *self.stretch) + self.stand_in


@dataclass
class RunningGame:
    orders: int
    reports: int
    environment: dict[str, str]
    deadline: float

    def read(self, count: int) -> bytes:
        data = bytearray()
        while len(data) < count:
            patience = self.deadline - time.monotonic()
            if patience < 0 or not select.select([self.reports], [], [], patience)[0]:
                raise TimeoutError("time is up")
            if not (chunk := os.read(self.reports, count - len(data))):
                raise BrokenPipeError("the game ended")
            data += chunk
        return bytes(data)

    def step(self, order: Order) -> np.ndarray:
        os.write(self.orders, order.pack())
        width, height = struct.unpack("2I", self.read(8))
        pixels = np.frombuffer(self.read(width * height * 4), np.uint8)
        return np.ascontiguousarray(pixels.reshape(height, width, 4)[::-1, :, :3])

    def advance(self, milliseconds: int) -> None:
        for _ in range(milliseconds // FRAME_MILLISECONDS):
            self.step(Order(FRAME_MILLISECONDS, Output.DISCARD))

    def send(self, *event: str) -> None:
        subprocess.run(["xdotool", *event], env=self.environment, check=True)
        self.advance(2 * FRAME_MILLISECONDS)

    def perform(self, step: str) -> None:
        match step.split():
            case ["wait", milliseconds]:
                self.advance(int(milliseconds))
            case ["key" | "hold", key, *duration]:
                self.send("keydown", key)
                self.advance(sum(map(int, duration)))
                self.send("keyup", key)
            case ["click", x, y]:
                self.send("mousemove", x, y)
                self.send("mousedown", "1")
                self.send("mouseup", "1")
            case _:
                raise ValueError(f"unknown input {step!r}")


def random_bug() -> tuple[str, Order]:
    label, bug, stand_in = random.choice(MECHANISMS)
    share = random.uniform(0.05, 0.4)
    start = random.uniform(0, 1 - share)
    return label, Order(
        bug=bug,
        texture_seed=random.randrange(1, 1 << 20) if random.random() < 0.7 else 0,
        lots=(start, start + share),
        stretch=tuple(random.sample([1, 1, random.uniform(4, 20)], 3)),
        stand_in=stand_in(STAND_IN_SIZE).tobytes(),
    )


def shoot(game: RunningGame, bugs: int) -> dict[str, np.ndarray]:
    """One moment of play by label: `clean`, then a picture for each bug that showed."""
    faulty = {}
    game.step(Order(FRAME_MILLISECONDS, Output.DRAW))
    if random.random() < 0.3:
        # The first draws of a frame are its background, which would hide the trails.
        trail = Order(FRAME_MILLISECONDS, bug=Bug.SKIP_CLEAR, lots=(0, random.uniform(0, 0.4)))
        faulty["overlay.clear-skipped"] = [game.step(trail) for _ in range(TRAIL_FRAMES)][-1]
    game.step(Order(output=Output.DISCARD))
    clean = game.step(Order())
    for _ in range(bugs * ATTEMPTS_PER_BUG):
        label, order = random_bug()
        if label not in faulty and len(faulty) < bugs:
            picture = game.step(order)
            if changed(clean, picture).mean() >= VISIBLE_SHARE:
                faulty[label] = picture
    motion = changed(clean, game.step(Order())).mean()
    least = max(VISIBLE_SHARE, motion / MOTION_TOLERANCE)
    return {"clean": clean} | {
        label: picture
        for label, picture in faulty.items()
        if changed(clean, picture).mean() >= least
    }


@contextlib.contextmanager
def launch(command: str, shim: Path, seconds: float) -> Iterator[RunningGame]:
    """Starts a game with a screen and a home of its own, and without a network."""
    game_orders, orders = os.pipe()
    reports, game_reports = os.pipe()
    with tempfile.TemporaryDirectory() as home, (shim.parent / "game.log").open("w") as log:
        screen = subprocess.Popen(
            ["Xvfb", "-displayfd", "1", "-screen", "0", "1024x768x24", "-noreset"],
            stdout=subprocess.PIPE,
        )
        assert screen.stdout
        environment = {
            "PATH": f"{os.environ['PATH']}:/usr/games",
            "HOME": home,
            "DISPLAY": f":{int(screen.stdout.readline())}",
            "SDL_AUDIODRIVER": "dummy",
            "ALSOFT_DRIVERS": "null",
            "LP_NUM_THREADS": "0",
            "MESA_SHADER_CACHE_DIR": str(shim.parent),
            "PIXELBLAME_ORDERS": str(game_orders),
            "PIXELBLAME_REPORTS": str(game_reports),
        }
        # An unprivileged user inside the namespace, because several games refuse to run as root.
        offline = ["unshare", "--net", "--map-user=1000", "--map-group=1000"]
        process = subprocess.Popen(
            [*offline, "env", f"LD_PRELOAD={shim}", "sh", "-c", command],
            env=environment,
            cwd=home,
            pass_fds=(game_orders, game_reports),
            stdout=log,
            stderr=subprocess.STDOUT,
            process_group=0,
        )
        os.close(game_orders)
        os.close(game_reports)
        try:
            game = RunningGame(orders, reports, environment, time.monotonic() + seconds)
            game.read(8)
            yield game
        finally:
            os.killpg(process.pid, signal.SIGKILL)
            process.wait()
            screen.terminate()
            screen.wait()
            os.close(orders)
            os.close(reports)


def play(game: RunningGame, entry: dict[str, Any], folder: Path, shots: int, bugs: int) -> None:
    for step in entry["inputs"]:
        game.perform(step)
    for shot in range(shots):
        for label, pixels in shoot(game, bugs).items():
            picture = Image.fromarray(pixels)
            picture.thumbnail(SAVED_SIZE, Image.Resampling.BILINEAR)
            picture.save(folder / f"{shot:03}.{label}.png", compress_level=1)
        game.perform(random.choice(entry["moves"]))


def harvest(games: Path, corpus: Path, shots: int, bugs: int, seconds: float) -> None:
    shim = corpus / ".shim" / "gl-shim.so"
    shim.parent.mkdir(parents=True, exist_ok=True)
    source = Path(__file__).parents[1] / "gl-shim.c"
    subprocess.run(
        ["cc", "-O2", "-shared", "-fPIC", source, "-o", shim, "-Wl,--no-as-needed", "-lGL"],
        check=True,
    )
    for entry in json.loads(games.read_text()):
        if (corpus / entry["id"]).exists():
            continue
        # The folder takes its name last, so an interrupted game is played again by the next run.
        unfinished = corpus / f".{entry['id']}"
        shutil.rmtree(unfinished, ignore_errors=True)
        unfinished.mkdir()
        started, outcome = time.monotonic(), "done"
        try:
            with launch(entry["command"], shim, seconds) as game:
                play(game, entry, unfinished, shots, bugs)
        except (TimeoutError, BrokenPipeError) as error:
            outcome = str(error)
        (unfinished / "game.json").write_text(json.dumps(entry))
        unfinished.rename(corpus / entry["id"])
        print(f"{entry['id']}: {outcome} after {time.monotonic() - started:.0f} s", flush=True)
