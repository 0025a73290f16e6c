"""GLIB's eight kinds of glitch (section 3.2), in the order of the model's `kinds` output."""

KINDS = (
    "color-block",
    "noise",
    "repetition",
    "overlay",
    "missing-object",
    "text",
    "overexposed",
    "black-border",
)
