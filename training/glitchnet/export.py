"""Chooses a run's threshold on the validation games and writes the ONNX file."""

from collections import Counter
from pathlib import Path

import numpy as np
import torch
from PIL import Image
from torch import nn

from .corpus import read_split
from .network import ExportedGlitchNet
from .paper_network import ExportedPaperNet, PaperNet
from .pictures import fit
from .samples import screenshots_in
from .train import load_network, to_input


@torch.no_grad()
def logits_of(network: nn.Module, paths: list[Path]) -> np.ndarray:
    pictures = (np.array(fit(Image.open(path), network.size))[None] for path in paths)
    return np.array([network(to_input(pixels)).item() for pixels in pictures])


def export(run: Path, corpus: Path, art: Path, false_alarms: float, output: Path) -> None:
    network = load_network(run)
    frames = read_split(corpus, "validation")
    games = {frame.path: frame.game for frame in frames if not frame.kind}
    games |= {path: path.name for path in screenshots_in(art / "validation-screenshots")}
    # Each game counts once, or a few alike frames of one game would set the threshold.
    sizes, clean = Counter(games.values()), list(games)
    weights = [1 / sizes[game] for game in games.values()]
    logits = logits_of(network, clean)
    threshold = float(np.quantile(logits, 1 - false_alarms, weights=weights, method="inverted_cdf"))
    recall = np.mean(logits_of(network, [frame.path for frame in frames if frame.kind]) > threshold)
    print(f"threshold {threshold:.3f} from {len(clean)} clean pictures; recall {recall:.1%}")
    write_onnx(network, threshold, output)


def write_onnx(network: nn.Module, threshold: float, output: Path) -> None:
    wrapper = ExportedPaperNet if isinstance(network, PaperNet) else ExportedGlitchNet
    model = wrapper(network.cpu(), threshold).eval()
    torch.onnx.export(
        model,
        (torch.zeros(1, 3, *network.size[::-1]),),
        output,
        input_names=["frame"],
        output_names=model.outputs,
        opset_version=17,
        # Folding would merge the batch norms away, and `train --start` needs them.
        do_constant_folding=False,
        dynamo=False,
    )
