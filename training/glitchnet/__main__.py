"""The commands of docs/training.md."""

import argparse
from pathlib import Path

from .evaluate import evaluate_pictures, evaluate_split
from .export import export
from .native import harvest
from .samples import INJECTED_SHARE, Sampler
from .train import train

CACHE = Path.home() / ".cache" / "pixelblame"
TRAINING = Path(__file__).parents[1]
SHIPPED_MODEL = TRAINING.parent / "models" / "glitch.onnx"


def parse_arguments() -> argparse.Namespace:
    shared = argparse.ArgumentParser(add_help=False)
    shared.add_argument("--corpus", type=Path, default=CACHE / "corpus", help="harvested frames")
    shared.add_argument("--art", type=Path, default=CACHE / "art", help="screenshots and sprites")
    parser = argparse.ArgumentParser(prog="glitchnet")
    commands = parser.add_subparsers(dest="command", required=True)

    def command(name: str, summary: str) -> argparse.ArgumentParser:
        return commands.add_parser(name, parents=[shared], help=summary, description=summary)

    add = command("harvest", "play native OpenGL games and plant bugs in them").add_argument
    add("--list", type=Path, default=TRAINING / "native-games.json", help="games to play")
    add("--shots", type=int, default=14, help="clean frames a game")
    add("--bugs", type=int, default=4, help="faulty twins a frame")
    add("--seconds", type=float, default=60, help="most time spent on a game")

    add = command("train", "train a network, or go on with an unfinished run").add_argument
    add("run", type=Path, help="folder for the checkpoint")
    add("--minutes", type=float, default=60, help="length of the whole run")
    add("--network", choices=["ours", "paper"], default="ours")
    add("--recipe", choices=list(INJECTED_SHARE), default="mixed", help="where faults come from")
    add("--rate", type=float, default=1.2e-3, help="peak learning rate")
    add("--crops", type=float, default=0.7, help="share of the run spent on crops of frames")
    add("--start", type=Path, help="an exported model to fine-tune")
    add("--fonts", type=Path, default=Path("/usr/share/fonts"), help="TrueType fonts to paint with")

    add = command("export", "choose the threshold and write an ONNX model").add_argument
    add("run", type=Path)
    add("output", type=Path)
    add("--false-alarms", type=float, default=0.01, help="share of clean validation frames flagged")

    add = command("evaluate", "measure a model through the built command line").add_argument
    add("--model", type=Path, default=SHIPPED_MODEL)
    add("--split", choices=["validation", "test"], default="test")
    add("--pictures", type=Path, help="measure on this folder's glitch/ and clean/ instead")
    return parser.parse_args()


def main() -> None:
    args = parse_arguments()
    match args.command:
        case "harvest":
            harvest(args.list, args.corpus, args.shots, args.bugs, args.seconds)
        case "train":
            sampler = Sampler(args.corpus, args.art, args.fonts, args.recipe)
            train(args.run, sampler, args.network, args.minutes, args.rate, args.crops, args.start)
        case "export":
            export(args.run, args.corpus, args.art, args.false_alarms, args.output)
        case "evaluate" if args.pictures:
            evaluate_pictures(args.pictures, args.model)
        case "evaluate":
            evaluate_split(args.corpus, args.split, args.model)


main()
