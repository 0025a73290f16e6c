"""Run with `python -m unittest` in this folder."""

import tempfile
import unittest
from pathlib import Path

import numpy as np
import torch
from PIL import Image

from glitchnet.export import write_onnx
from glitchnet.measures import quarter_grey, twin_distances
from glitchnet.network import GlitchNet
from glitchnet.paper_network import ExportedPaperNet, PaperNet
from glitchnet.pictures import fit
from glitchnet.train import weights_of


class GlitchNetTest(unittest.TestCase):
    def test_portrait_pictures_turn_clockwise(self) -> None:
        picture = Image.new("RGB", (2, 4))
        picture.putpixel((0, 0), (255, 0, 0))
        self.assertEqual(np.argwhere(np.asarray(fit(picture, (4, 2)))).tolist(), [[0, 3, 0]])

    def test_a_mirrored_frame_is_closest_to_its_mirror_image(self) -> None:
        half = torch.rand(1, 3, 192, 176)
        distances = twin_distances(quarter_grey(torch.cat([half, half.flip(3)], 3)))[0]
        self.assertLess(distances[0].max(), distances[1:].mean() / 100)

    def test_saliency_is_the_gradient_of_the_score(self) -> None:
        torch.manual_seed(0)
        network, frame = PaperNet().eval(), torch.randn(1, 3, 256, 512, requires_grad=True)
        [expected] = torch.autograd.grad(network(frame).sum(), frame)
        _, gradient = ExportedPaperNet(network, 0).logit_and_gradient(frame)
        self.assertLess((gradient - expected).norm() / expected.norm(), 0.01)

    def test_an_exported_model_can_be_trained_further(self) -> None:
        trained, fresh, frame = GlitchNet(), GlitchNet().eval(), torch.randn(2, 3, 192, 352)
        with tempfile.TemporaryDirectory() as folder:
            write_onnx(trained.eval(), 0, Path(folder, "glitch.onnx"))
            fresh.load_state_dict(weights_of(Path(folder, "glitch.onnx"), fresh))
        torch.testing.assert_close(fresh(frame), trained(frame))
