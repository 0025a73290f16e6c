"""The training loop. A run is a folder; started again, it goes on from its checkpoint."""

import time
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from PIL import Image
from torch import Tensor, nn
from torch.nn import functional
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from .loss import dense_loss
from .muon import Muon
from .network import CELL, GlitchNet
from .paper_network import PaperNet
from .pictures import Size
from .samples import Sampler

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
BATCH = 24
# A crop costs a third of a frame and teaches nearly as much. Whole frames come last, because
# what is normal depends on the rest of the picture.
CROP_SIZE = (192, 128)
WARM_UP_SHARE = 0.01
# Muon's rate is a share of each weight's norm, AdamW's an absolute step.
MUON_RATE_FACTOR = 4
CHECKPOINT_SECONDS = 60
# The saved weights average about the last two hundred steps, which steadies small batches.
AVERAGE_DECAY = 0.995


def to_input(pixels: np.ndarray) -> Tensor:
    """8-bit [N,H,W,3] to the model's ±1, laid out channels-last."""
    return torch.from_numpy(pixels).to(DEVICE).permute(0, 3, 1, 2).float().div_(127.5).sub_(1)


def read_checkpoint(run: Path) -> dict[str, Any]:
    return torch.load(run / "checkpoint.pt", map_location=DEVICE)


def load_network(run: Path) -> nn.Module:
    checkpoint = read_checkpoint(run)
    network = PaperNet() if checkpoint["network"] == "paper" else GlitchNet()
    network.load_state_dict(checkpoint["averaged"])
    return network.to(DEVICE).eval()


def weights_of(model: Path, network: nn.Module) -> dict[str, Tensor]:
    """An exported model's weights, which keep their names so that it can be trained further."""
    graph = onnx.load(model).graph
    stored = {tensor.name: tensor for tensor in graph.initializer}
    # Equal tensors are stored once and given their other names by Identity nodes.
    aliases = (node for node in graph.node if node.op_type == "Identity")
    stored |= {node.output[0]: stored[node.input[0]] for node in aliases if node.input[0] in stored}
    return network.state_dict() | {
        name: torch.tensor(onnx.numpy_helper.to_array(stored[f"network.{name}"]))
        for name in network.state_dict()
        if not name.endswith("num_batches_tracked")
    }


def batch_loss(network: nn.Module, sampler: Sampler, size: Size) -> Tensor:
    samples = [sampler.draw(size) for _ in range(BATCH)]
    frames = to_input(np.stack([sample.pixels for sample in samples]))
    if isinstance(network, PaperNet):
        labels = frames.new_tensor([bool(sample.faults) for sample in samples])
        return functional.binary_cross_entropy_with_logits(network(frames), labels)
    faults = [fault for sample in samples for fault in sample.faults]
    owners = [index for index, sample in enumerate(samples) for _ in sample.faults]
    cells = (size[0] // CELL, size[1] // CELL)
    masks = [Image.fromarray(fault.mask.astype(np.float32)) for fault in faults]
    shares = np.array([mask.resize(cells, Image.Resampling.BOX) for mask in masks], np.float32)
    fault_logits, kind_logits = network.maps(frames)
    loss, alarms = dense_loss(
        fault_logits,
        kind_logits,
        torch.from_numpy(shares).to(DEVICE).reshape(-1, *fault_logits.shape[1:]),
        frames.new_tensor([fault.kind for fault in faults]).long(),
        frames.new_tensor(owners).long(),
    )
    sampler.note_alarms(samples, alarms.tolist())
    return loss


def make_optimizers(network: nn.Module) -> list[torch.optim.Optimizer]:
    """Muon for the convolutions that mix channels ahead of a batch norm, AdamW for the rest."""
    layers = [
        layer
        for name, layer in network.named_modules()
        if isinstance(layer, nn.Conv2d)
        and layer.groups == 1
        and not name.startswith(("stem", "scene", "head"))
    ]
    mixing = {id(layer.weight): layer.weight for layer in layers}
    rest = [weight for weight in network.parameters() if id(weight) not in mixing]
    return [Muon(mixing.values(), 0), torch.optim.AdamW(rest, 0, weight_decay=0.02, fused=True)]


def move_average(averaged: list[Tensor], current: list[Tensor], steps: Tensor) -> None:
    """Forgets faster at first, or a short run would keep much of its starting weights."""
    decay = min(AVERAGE_DECAY, (1 + int(steps)) / (10 + int(steps)))
    get_ema_multi_avg_fn(decay)(averaged, current, steps)


def train(
    run: Path,
    sampler: Sampler,
    name: str,
    minutes: float,
    rate: float,
    crop_share: float,
    start: Path | None,
) -> None:
    network = PaperNet() if name == "paper" else GlitchNet(pretrained=start is None)
    if start:
        network.load_state_dict(weights_of(start, network))
    network.to(DEVICE, memory_format=torch.channels_last).train()
    averaged = AveragedModel(network, multi_avg_fn=move_average, use_buffers=True)
    optimizers = make_optimizers(network)
    spent = {"seconds": 0.0, "cpu_seconds": 0.0, "samples": 0}
    run.mkdir(parents=True, exist_ok=True)
    if (run / "checkpoint.pt").exists():
        checkpoint = read_checkpoint(run)
        network.load_state_dict(checkpoint["weights"])
        for optimizer, state in zip(optimizers, checkpoint["optimizers"], strict=True):
            optimizer.load_state_dict(state)
        spent = checkpoint["spent"]

    while spent["seconds"] < minutes * 60:
        until = min(minutes * 60, spent["seconds"] + CHECKPOINT_SECONDS)
        losses = []
        while spent["seconds"] < until:
            started, cpu_started = time.monotonic(), time.process_time()
            progress = spent["seconds"] / (minutes * 60)
            schedule = min(progress / WARM_UP_SHARE, 1 - progress)
            cropped = progress < crop_share and name != "paper"
            loss = batch_loss(network, sampler, CROP_SIZE if cropped else network.size)
            network.zero_grad()
            loss.backward()
            nn.utils.clip_grad_norm_(network.parameters(), 3)
            for optimizer, factor in zip(optimizers, (MUON_RATE_FACTOR, 1), strict=True):
                optimizer.param_groups[0]["lr"] = rate * factor * schedule
                optimizer.step()
            averaged.update_parameters(network)
            losses.append(loss.item())
            spent["samples"] += BATCH
            spent["seconds"] += time.monotonic() - started
            spent["cpu_seconds"] += time.process_time() - cpu_started
        checkpoint = {
            "network": name,
            "weights": network.state_dict(),
            "averaged": averaged.module.state_dict(),
            "optimizers": [optimizer.state_dict() for optimizer in optimizers],
            "spent": spent,
        }
        torch.save(checkpoint, run / "checkpoint.new")
        (run / "checkpoint.new").replace(run / "checkpoint.pt")
        print(
            f"{spent['seconds'] / 60:.0f} min, {spent['cpu_seconds'] / 60:.1f} CPU-min,",
            f"{spent['samples']} samples, loss {np.mean(losses):.3f}",
            flush=True,
        )
