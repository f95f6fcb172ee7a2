"""The live canvas: a background drawn once, and moving artists laid over it as SVG."""

from collections.abc import Sequence
from io import StringIO
from pathlib import Path
from typing import Any

import anywidget
import traitlets
from matplotlib.artist import Artist
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.figure import Figure

from ..plots.picture import moving_artists
from ..plots.style import SCENERY

NO_METADATA = dict.fromkeys(["Creator", "Date", "Format", "Type"])


class Canvas(anywidget.AnyWidget):
    """Scenery is redrawn only when part of it changes; actors are redrawn on every move."""

    _esm = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
    _css = Path(__file__).with_suffix(".css").read_text(encoding="utf-8")

    still = traitlets.Dict().tag(sync=True)  # all that never changes; canvas.js names its entries
    scenery = traitlets.Unicode().tag(sync=True)
    actors = traitlets.Unicode().tag(sync=True)
    caption = traitlets.Unicode().tag(sync=True)
    pointer = traitlets.Dict().tag(sync=True, echo_update=False)

    def __init__(self, figure: Figure, **still: Any) -> None:
        self.size = list(map(float, figure.bbox.size))
        super().__init__(still=still | {"size": self.size})
        artists = moving_artists(figure)
        self._scenery = [artist for artist in artists if artist.zorder <= SCENERY]
        self._actors = [artist for artist in artists if artist.zorder > SCENERY]

    def paint(self, caption: str) -> None:
        with self.hold_sync():  # one message for the whole frame
            if not self.scenery or any(artist.stale for artist in self._scenery):
                self.scenery = self._svg(self._scenery)
            self.actors = self._svg(self._actors)
            self.caption = caption

    def _svg(self, artists: Sequence[Artist]) -> str:
        """What goes between <svg> and </svg>."""
        file = StringIO()
        renderer = RendererSVG(self.size[0], self.size[1], file, metadata=NO_METADATA)
        header = file.tell()
        for artist in artists:
            artist.draw(renderer)
            artist.stale = False  # drawing a hidden artist does not clear the flag
        renderer.finalize()
        return file.getvalue()[header:].rpartition("</svg>")[0]


def parts(figure: Figure) -> dict[str, list[list[float]]]:
    """Where each panel and each entry of the legend is, so that a narrow screen can stack them."""
    panels: list[Any] = [ax.get_tightbbox() for ax in figure.axes]
    for legend in figure.legends:
        legend.draw(RendererAgg(1, 1, figure.dpi))  # only drawing puts its entries in their places
    texts = [text.get_window_extent() for legend in figure.legends for text in legend.get_texts()]
    return {
        "panels": [list(map(float, box.padded(3).bounds)) for box in panels],
        "legend": [[box.x0 - 40, box.y0 - 3, box.width + 48, box.height + 6] for box in texts],
    }
