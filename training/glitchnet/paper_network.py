"""GLIB's own network (section 4.2) and saliency map (section 4.3), kept as a baseline."""

import itertools

import torch
from torch import Tensor, nn
from torch.nn import functional

CHANNELS = (3, 16, 16, 16, 16, 32, 32, 64, 64, 128, 128)
DENSE_WIDTHS = (16384, 1024, 256, 128, 2)
# Side of the square over which saliency is averaged, since single pixels of it are speckle.
SALIENCY_CELL = 8


class PaperNet(nn.Module):
    size = (512, 256)

    def __init__(self) -> None:
        super().__init__()
        layers: list[nn.Module] = []
        for index, (inputs, outputs) in enumerate(itertools.pairwise(CHANNELS)):
            layers += [nn.Conv2d(inputs, outputs, 3, padding=1), nn.BatchNorm2d(outputs), nn.ReLU()]
            if index % 2:
                layers.append(nn.MaxPool2d(2))
        layers.append(nn.Flatten())
        for inputs, outputs in itertools.pairwise(DENSE_WIDTHS):
            layers += [nn.Linear(inputs, outputs), nn.ReLU()]
        self.layers = nn.Sequential(*layers[:-1])

    def forward(self, frame: Tensor) -> Tensor:
        classes = self.layers(frame)
        return classes[:, 1] - classes[:, 0]


def backward_through(layer: nn.Module, before: Tensor, after: Tensor, gradient: Tensor) -> Tensor:
    """One step of backpropagation in forward operators, because ONNX has no gradients."""
    match layer:
        case nn.Linear():
            return gradient @ layer.weight
        case nn.ReLU():
            return gradient * after.sign()
        case nn.Flatten():
            return gradient.reshape(before.shape)
        case nn.MaxPool2d():
            winners = before >= functional.interpolate(after, scale_factor=2)
            return functional.interpolate(gradient, scale_factor=2) * winners.float()
        case nn.BatchNorm2d():
            return gradient * (layer.weight / (layer.running_var + layer.eps).sqrt())[:, None, None]
        case _:
            return functional.conv2d(gradient, layer.weight.transpose(0, 1).flip(2, 3), padding=1)


class ExportedPaperNet(nn.Module):
    outputs = ("score", "heat")

    def __init__(self, network: PaperNet, threshold: float) -> None:
        super().__init__()
        self.network = network
        self.threshold = threshold

    def logit_and_gradient(self, frame: Tensor) -> tuple[Tensor, Tensor]:
        values = [frame]
        for layer in self.network.layers:
            values.append(layer(values[-1]))
        gradient = torch.tensor([[-1.0, 1.0]])
        for index, layer in reversed(list(enumerate(self.network.layers))):
            gradient = backward_through(layer, values[index], values[index + 1], gradient)
        return values[-1][:, 1] - values[-1][:, 0], gradient

    def forward(self, frame: Tensor) -> tuple[Tensor, Tensor]:
        logit, gradient = self.logit_and_gradient(frame)
        saliency = functional.avg_pool2d(gradient.abs().mean(1, keepdim=True), SALIENCY_CELL)
        peak = saliency.amax((2, 3), keepdim=True).clamp(min=1e-12)
        return (logit - self.threshold).sigmoid(), saliency / peak
