"""Make the README's animation from the explorer of lecture 5."""

import sys
from io import BytesIO

import numpy as np
from PIL import Image

import course_utils as cu

if __name__ == "__main__":
    explorer = cu.explore.descent(cu.load("houses"), alpha=0.1, steps=1000, start=[200, 120])
    frames = []
    for step in np.unique(np.r_[0, np.geomspace(1, 1000, 36).round()]):
        explorer.controls["step"].value = step
        file = BytesIO()
        explorer.figure.savefig(file, format="png", dpi=60)
        frames.append(Image.open(file).convert("RGB"))
    first, *rest = frames
    pauses = [700, *[140] * (len(rest) - 1), 1500]
    first.save(sys.argv[1], save_all=True, append_images=rest, duration=pauses, loop=0)
