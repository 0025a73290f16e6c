"""Run with `python -m unittest` in this folder."""

import tempfile
import unittest
from pathlib import Path

import numpy as np
import torch
from PIL import Image

from glitchnet.evidence import evident_change
from glitchnet.export import write_onnx
from glitchnet.network import GlitchNet
from glitchnet.paper_network import ExportedPaperNet, PaperNet
from glitchnet.pictures import CANVAS_SIZE, fit
from glitchnet.train import weights_of


class GlitchNetTest(unittest.TestCase):
    def test_portrait_pictures_turn_clockwise(self) -> None:
        picture = Image.new("RGB", (2, 4))
        picture.putpixel((0, 0), (255, 0, 0))
        self.assertEqual(np.argwhere(np.asarray(fit(picture, (4, 2)))).tolist(), [[0, 3, 0]])

    def test_a_block_is_evident_by_its_colour_or_by_the_texture_around_it(self) -> None:
        def is_evident(scene: Image.Image, color: str) -> bool:
            faulty = scene.copy()
            faulty.paste(color, (40, 40, 100, 90))
            return evident_change("color-block", scene, faulty) is not None

        flat = Image.new("RGB", CANVAS_SIZE, "skyblue")
        textured = Image.effect_noise(CANVAS_SIZE, 30).convert("RGB")
        self.assertFalse(is_evident(flat, "brown"))
        self.assertTrue(is_evident(flat, "magenta"))
        self.assertTrue(is_evident(textured, "brown"))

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
