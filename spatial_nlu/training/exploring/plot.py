"""A picture of a run: each condition's codes against the true positions, and the error of reaching."""

import io

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import hsv_to_rgb
from matplotlib.figure import Figure

from spatial_nlu.training.exploring.scores import Score
from spatial_nlu.training.exploring.transitions import Condition
from spatial_nlu.world.frame import Vector

_TITLES = {
    Condition.SHIFTING: "Scene shifts between transitions",
    Condition.STATIC: "Scene never shifts",
    Condition.INCONSISTENT: "Scene shifts within transitions",
}


def plot(scores: dict[Condition, Score], views: Vector) -> bytes:
    """A PNG. `views` are 16 of the camera's pictures."""
    figure = Figure((3.3 * (1 + len(scores)), 7.4), layout="constrained")
    (truth, *codes), (camera, *reaches) = figure.subplots(2, 1 + len(scores))
    main = scores[Condition.SHIFTING]
    x, y = main.tips.T
    hues, strengths = np.arctan2(y, x) / (2 * np.pi) % 1, (2 * np.hypot(x, y) / main.width).clip(max=1)
    colors = hsv_to_rgb(np.column_stack([hues, strengths, np.full(len(x), 0.85)]))
    truth.scatter(x, y, s=5, c=colors)
    _frame(truth, "True tip positions\nof held-out poses, in metres", main.width)

    framed = np.pad(views / 255, ((0, 0), (1, 1), (1, 1), (0, 0)), constant_values=1)
    camera.imshow(np.vstack([np.hstack(list(row)) for row in np.split(framed, 4)]), interpolation="nearest")
    camera.set_title("What the camera sees", fontsize=10)
    camera.set_axis_off()

    for (condition, score), above, below in zip(scores.items(), codes, reaches, strict=True):
        figures = score.figures()
        above.scatter(*score.fitted.T, s=5, c=colors)
        _frame(above, f"{_TITLES[condition]}\ncodes, affine fit: {figures['affine_error_share']:.2%} off", main.width)
        below.plot(*np.stack([score.places, score.reached]).transpose(2, 0, 1), color="0.7", linewidth=0.5, zorder=0)
        below.scatter(*score.places.T, s=20, facecolors="none", edgecolors="0.4", linewidths=0.6, label="asked")
        below.scatter(*score.reached.T, s=4, color="tab:red", label="reached")
        below.scatter(*score.anchors.tips.T, s=80, color="tab:blue", marker="*", label="anchor")
        _frame(below, f"Reaching: {figures['reach_mean_mm']:.1f} mm off on average", main.width)
    figure.legend(*reaches[0].get_legend_handles_labels(), loc="outside lower center", ncols=3, frameon=False)
    png = io.BytesIO()
    figure.savefig(png, format="png", dpi=90)
    return png.getvalue()


def _frame(axes: Axes, title: str, width: float) -> None:
    limits = (-0.55 * width, 0.55 * width)
    axes.set(xlim=limits, ylim=limits, aspect="equal")
    axes.set_title(title, fontsize=10)
