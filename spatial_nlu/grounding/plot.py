"""A picture of a grounding: the start map, the end map, and the attention over the words."""

from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import is_color_like
from matplotlib.figure import Figure
from matplotlib.patches import Polygon

from spatial_nlu.grounding.grounder import Explanation
from spatial_nlu.grounding.meaning import GRID
from spatial_nlu.world.errors import InputError
from spatial_nlu.world.geometry import footprint
from spatial_nlu.world.scene import Scene

_BLUR = 0.01


def plot(explanation: Explanation, scene: Scene, title: str, path: Path) -> None:
    figure = Figure((11, 6.2), layout="constrained")
    figure.suptitle(title, parse_math=False, wrap=True)
    axes = figure.subplot_mosaic("SE;WW", height_ratios=(3, 1))
    xs, ys = (np.linspace(-side / 2, side / 2, 192) for side in scene.table)

    def heat(points: np.ndarray, masses: np.ndarray) -> np.ndarray:
        along_x, along_y = (
            np.exp(-0.5 * ((line - points[:, k, None]) / _BLUR) ** 2) for k, line in enumerate((xs, ys))
        )
        return np.asarray(np.einsum("n,nx,ny->yx", masses, along_x, along_y))

    beliefs = explanation.beliefs
    region = beliefs.frame[-1] * beliefs.region.reshape(GRID, GRID)
    centres = np.array([item.position for item in scene.objects])
    _draw_table(axes["S"], "Start", scene, heat(centres, beliefs.objects[0]))
    ends = heat(explanation.places.xy, explanation.places.mass) + np.kron(region.T, np.ones((8, 8)))
    _draw_table(axes["E"], "End", scene, ends * bool(explanation.prediction.ends))

    words = axes["W"]
    words.imshow(
        np.vstack([1 - beliefs.tags[..., 0], beliefs.place_attention]), cmap="Oranges", vmin=0, vmax=1, aspect="auto"
    )
    words.set_xticks(
        range(len(explanation.words)), explanation.words, rotation=0 if len(explanation.words) < 15 else 60
    )
    words.set_yticks(range(4), ["object", "anchor", "second anchor", "place"])
    words.set_title("Attention over the words")
    try:
        figure.savefig(path, dpi=100)
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot write the plot to {path}: {error}") from None


def _draw_table(axes: Axes, title: str, scene: Scene, heat: np.ndarray) -> None:
    half_x, half_y = (side / 2 for side in scene.table)
    axes.imshow(
        heat,
        cmap="Oranges",
        vmin=0,
        vmax=max(heat.max(), 0.05),
        origin="lower",
        extent=(-half_x, half_x, -half_y, half_y),
    )
    for item in scene.objects:
        color = item.color if item.color != "white" and is_color_like(item.color) else "black"
        axes.add_patch(Polygon(footprint(item).exterior.coords, fill=False, edgecolor=color, linewidth=1.5))
        label = item.label.replace("block", "").strip()
        axes.text(*item.position[:2], label, ha="center", va="center", fontsize=7, parse_math=False)
    axes.set(title=title, xlabel="x (m); the operator is on this side", ylabel="y (m)")
