"""The training loop. A run is a folder; started again, it goes on from its checkpoint."""

import math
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
from .network import CELL, GlitchNet
from .paper_network import PaperNet
from .samples import Sampler

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
BATCH = 16
WARM_UP_SHARE = 0.02
CHECKPOINT_SECONDS = 60
# The saved weights average about the last hundred steps, which steadies small batches.
AVERAGE_DECAY = 0.99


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


def batch_loss(network: nn.Module, sampler: Sampler) -> Tensor:
    samples = [sampler.draw(network.size) for _ in range(BATCH)]
    frames = to_input(np.stack([sample.pixels for sample in samples]))
    kinds = torch.tensor([sample.kind for sample in samples], device=DEVICE)
    if isinstance(network, PaperNet):
        return functional.binary_cross_entropy_with_logits(network(frames), (kinds >= 0).float())
    cells = (network.size[0] // CELL, network.size[1] // CELL)
    masks = np.stack([sample.mask.resize(cells, Image.Resampling.BOX) for sample in samples])
    shares = torch.from_numpy(masks).to(DEVICE)[:, None] / 255
    fault_logits, kind_logits = network.maps(frames)
    return dense_loss(fault_logits, kind_logits, shares, kinds)


def train(
    run: Path, sampler: Sampler, name: str, minutes: float, rate: float, start: Path | None
) -> None:
    network = PaperNet() if name == "paper" else GlitchNet(pretrained=start is None)
    if start:
        network.load_state_dict(weights_of(start, network))
    network.to(DEVICE, memory_format=torch.channels_last).train()
    averaged = AveragedModel(
        network, multi_avg_fn=get_ema_multi_avg_fn(AVERAGE_DECAY), use_buffers=True
    )
    optimizer = torch.optim.AdamW(network.parameters(), rate, weight_decay=0.02, fused=True)
    spent = {"seconds": 0.0, "cpu_seconds": 0.0, "samples": 0}
    run.mkdir(parents=True, exist_ok=True)
    if (run / "checkpoint.pt").exists():
        checkpoint = read_checkpoint(run)
        network.load_state_dict(checkpoint["weights"])
        optimizer.load_state_dict(checkpoint["optimizer"])
        spent = checkpoint["spent"]

    while spent["seconds"] < minutes * 60:
        until = min(minutes * 60, spent["seconds"] + CHECKPOINT_SECONDS)
        losses = []
        while spent["seconds"] < until:
            started, cpu_started = time.monotonic(), time.process_time()
            progress = spent["seconds"] / (minutes * 60)
            schedule = min(progress / WARM_UP_SHARE, (1 + math.cos(math.pi * progress)) / 2)
            optimizer.param_groups[0]["lr"] = rate * schedule
            loss = batch_loss(network, sampler)
            optimizer.zero_grad()
            loss.backward()
            nn.utils.clip_grad_norm_(network.parameters(), 3)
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
            "optimizer": optimizer.state_dict(),
            "spent": spent,
        }
        torch.save(checkpoint, run / "checkpoint.new")
        (run / "checkpoint.new").replace(run / "checkpoint.pt")
        print(
            f"{spent['seconds'] / 60:.0f} min, {spent['cpu_seconds'] / 60:.1f} CPU-min,",
            f"{spent['samples']} samples, loss {np.mean(losses):.3f}",
            flush=True,
        )
