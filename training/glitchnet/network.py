"""The shipped network: a pretrained MobileNetV4 trunk with a fault map and a map per kind."""

import timm
import torch
from torch import Tensor, nn
from torch.nn import functional

from .kinds import KINDS
from .measures import SURFACE_CHANNELS, surface
from .pictures import FRAME_SIZE

BACKBONE = "mobilenetv4_conv_small.e2400_r224_in1k"
# The backbone's first layer, which is never trained here, all but never lights these channels.
DEAD_CHANNELS = (2, 5, 19, 20, 22, 29, 31)
# Pixels per cell of the fault map.
CELL = 8
# Heat passes 0.5 one logit before the score does, so a region is the fault and not just its peak.
HEAT_MARGIN = 1.0


def convolution(
    inputs: int, outputs: int, size: int = 1, groups: int = 1, stride: int = 1
) -> nn.Sequential:
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, size, stride, (size - 1) // 2, groups=groups, bias=False),
        nn.BatchNorm2d(outputs),
        nn.ReLU(inplace=True),
    )


def drop_dead_channels(first: nn.Conv2d, norm: nn.BatchNorm2d, second: nn.Conv2d) -> None:
    live = [channel for channel in range(first.out_channels) if channel not in DEAD_CHANNELS]
    for tensor in (first.weight, norm.weight, norm.bias, norm.running_mean, norm.running_var):
        tensor.data = tensor.data[live]
    second.weight.data = second.weight.data[:, live]
    first.out_channels = norm.num_features = second.in_channels = len(live)


class GlitchNet(nn.Module):
    size = FRAME_SIZE

    def __init__(self, pretrained: bool = False) -> None:
        super().__init__()
        trunk = timm.create_model(BACKBONE, pretrained=pretrained)
        drop_dead_channels(trunk.conv_stem, trunk.bn1, trunk.blocks[0][0].conv)
        self.stem = nn.Sequential(trunk.conv_stem, trunk.bn1, trunk.blocks[0])
        self.stride8 = trunk.blocks[1]
        self.stride16 = trunk.blocks[2]
        self.stride32 = trunk.blocks[3][:2]
        self.surface = nn.Sequential(
            convolution(SURFACE_CHANNELS, 24, 2, stride=2),
            convolution(24, 32, 2, stride=2),
            convolution(32, 32, 3),
        )
        self.surface_down = convolution(32, 32, 2, stride=2)
        self.context = convolution(128, 64)
        self.middle = convolution(96 + 64 + 32, 64)
        self.scene = nn.Sequential(nn.Conv2d(64, 32, 1), nn.ReLU(), nn.Conv2d(32, 64, 1))
        self.mix = nn.Sequential(convolution(64, 64, 5, groups=64), convolution(64, 48))
        self.detail = convolution(64 + 32, 48)
        self.refine = convolution(48, 48, 3, groups=48)
        self.head = nn.Conv2d(48, 1 + len(KINDS), 1)
        # Most cells are clean: starting there spares the first steps from unlearning 50%.
        nn.init.constant_(self.head.bias[:1], -3)

    def train(self, mode: bool = True) -> "GlitchNet":
        super().train(mode)
        self.stem.eval()
        return self

    def maps(self, frame: Tensor) -> tuple[Tensor, Tensor]:
        """Fault logits [N,1,h,w] and kind logits [N,8,h,w]."""
        # The stem keeps its pretrained weights: its gradient would be a third of each step.
        with torch.no_grad():
            stem = self.stem(frame)
            measured = surface(frame)
        fine, local = self.stride8(stem), self.surface(measured)
        middle = self.stride16(fine)
        context = functional.interpolate(self.context(self.stride32(middle)), scale_factor=2)
        middle = self.middle(torch.cat([middle, context, self.surface_down(local)], 1))
        # What is normal depends on the whole frame: flat colour is a fault only in textured art.
        middle = self.mix(middle + self.scene(middle.mean((2, 3), keepdim=True)))
        merged = functional.interpolate(middle, scale_factor=2) + self.detail(
            torch.cat([fine, local], 1)
        )
        logits = self.head(self.refine(merged))
        return logits[:, :1], logits[:, 1:]

    def forward(self, frame: Tensor) -> Tensor:
        return pool(self.maps(frame)[0])


def pool(faults: Tensor) -> Tensor:
    """One logit a frame: a soft maximum, so both small sure faults and wide faint ones count."""
    cells = faults.flatten(1)
    return (cells.softmax(1) * cells).sum(1)


class ExportedGlitchNet(nn.Module):
    """The runtime's contract: `score` crosses 0.5 at `threshold`, then `heat` and `kinds`."""

    outputs = ("score", "heat", "kinds")

    def __init__(self, network: GlitchNet, threshold: float) -> None:
        super().__init__()
        self.network = network
        self.threshold = threshold

    def forward(self, frame: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        faults, kinds = self.network.maps(frame)
        weights = faults.flatten(2).softmax(2)
        return (
            (pool(faults) - self.threshold).sigmoid(),
            (faults - self.threshold + HEAT_MARGIN).sigmoid(),
            (kinds.flatten(2) * weights).sum(2).softmax(1),
        )
