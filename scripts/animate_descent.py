"""Make the animation of the README and the site from the explorer of lecture 5."""

import sys
from io import BytesIO
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

import course_utils as cu


def animate(path: Path, **settings: Any) -> None:
    explorer = cu.explore.descent(cu.load("houses"), alpha=0.1, steps=1000, start=[200, 120])
    frames = []
    for step in np.unique(np.r_[0, np.geomspace(1, 1000, 36).round()]):
        explorer.controls["step"].value = step
        file = BytesIO()
        explorer.figure.savefig(file, format="png", dpi=60)
        frames.append(Image.open(file).convert("RGB"))
    first, *rest = frames
    pauses = [700, *[140] * (len(rest) - 1), 1500]
    first.save(path, save_all=True, append_images=rest, duration=pauses, loop=0, **settings)


if __name__ == "__main__":
    animate(Path(sys.argv[1]))
