"""A finished figure with a description: it shows itself in a notebook, and saves to a file."""

import math
from base64 import b64encode
from functools import lru_cache
from html import escape
from io import BytesIO
from os import PathLike
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.backends.backend_agg import FigureCanvasAgg, RendererAgg
from matplotlib.figure import Figure
from PIL import Image
from wcwidth import wcswidth

from .style import styled

SHARPNESS = 2  # pixels to a point, for projectors and high-density screens
PNG = "data:image/png;base64,"


class Picture:
    """What every plot returns. `figure` is an ordinary matplotlib Figure."""

    caption = ""

    def __init__(self, figure: Figure, alt: str) -> None:
        self.figure, self.alt = figure, alt
        _add_legend(figure)
        _freeze_layout(figure)

    @styled
    def save(self, path: str | PathLike[str]) -> None:
        """Write the picture as it is now. The file's ending (.png, .svg, .pdf) sets the format."""
        caption = self.figure.text(0.5, -0.02, self.caption, ha="center", va="top")
        try:
            self.figure.savefig(path, dpi=72 * SHARPNESS, bbox_inches="tight")
        finally:
            caption.remove()

    def _bundle(self, image: Image.Image) -> dict[str, Any]:
        """Only HTML can carry the description. Viewers without HTML get a PNG of half the size."""
        small, width = image.reduce(SHARPNESS), image.width // SHARPNESS
        look = f'width="{width}" style="min-width:{0.8 * width:.0f}px"'  # narrow screens scroll
        html = f'<img alt="{escape(self.alt)}" {look} src="{PNG}{_compact(image, 256)}">'
        return {"text/plain": repr(self), "text/html": html, "image/png": _compact(small, 48)}

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        return self._bundle(render(self.figure)[1])

    def __repr__(self) -> str:
        return f"{self.alt}\n{self.caption}".strip()


def moving_artists(figure: Figure) -> list[Artist]:
    artists = [artist for ax in figure.axes for artist in ax.get_children()]
    return sorted((a for a in artists if a.get_animated()), key=lambda a: a.zorder)


@styled
def render(figure: Figure) -> tuple[Image.Image, Image.Image]:
    """Draw once, and return both the still background and the whole picture."""
    figure.set_dpi(72 * SHARPNESS)
    try:
        size = round(figure.bbox.width), round(figure.bbox.height)
        renderer = _renderer(*size)
        renderer.clear()
        figure.draw(renderer)
        background = Image.frombytes("RGBA", size, renderer.buffer_rgba()).convert("RGB")
        for artist in moving_artists(figure):
            artist.draw(renderer)
        whole = Image.frombytes("RGBA", size, renderer.buffer_rgba()).convert("RGB")
    finally:
        figure.set_dpi(72)
    return background, whole


def _compact(image: Image.Image, count: int) -> str:
    """Encoded with only `count` colours, which takes a third of the room in a notebook."""
    small = image.quantize(count, Image.Quantize.FASTOCTREE)
    colours = np.reshape(small.getpalette() or [], (-1, 3))
    colours[colours.min(axis=1) > 250] = 255  # quantising turns white a little grey
    small.putpalette(colours.ravel().tolist())
    return encoded(small)


@lru_cache(4)
def _renderer(width: int, height: int) -> RendererAgg:
    """Shared, because a figure keeps hold of its last renderer, with megabytes of pixels."""
    return RendererAgg(width, height, 72 * SHARPNESS)


def encoded(image: Image.Image, compress_level: int = 6) -> str:
    file = BytesIO()
    image.save(file, "png", compress_level=compress_level)
    return b64encode(file.getvalue()).decode()


def _add_legend(figure: Figure) -> None:
    """One legend under all panels, where it can cover nothing."""
    entries: dict[str, Any] = {}
    for ax in figure.axes:
        for handle, label in zip(*ax.get_legend_handles_labels()):
            entries.setdefault(label, handle)
    if entries:
        width = sum(60 + 7.5 * max(wcswidth(label), len(label)) for label in entries)
        rows = int(width // figure.bbox.width) + 1
        columns = math.ceil(len(entries) / rows)
        figure.legend(entries.values(), entries, loc="outside lower center", ncols=columns)


def _freeze_layout(figure: Figure) -> None:
    """Place the panels once and for all, so that nothing shifts during a drag."""
    FigureCanvasAgg(figure)
    if engine := figure.get_layout_engine():
        engine.execute(figure)
    figure.set_layout_engine("none")
    for ax in figure.axes:
        ax.apply_aspect()
    for legend in figure.legends:  # or it would slide down onto the caption of a saved picture
        legend.set_bbox_to_anchor((0, 0, 1, 1), figure.transFigure)
    FigureCanvasAgg(figure)  # a fresh canvas lets go of the pixels that measuring needed
