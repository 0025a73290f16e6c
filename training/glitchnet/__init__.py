"""Trains, exports and evaluates Pixelblame's glitch model. See docs/training.md."""
