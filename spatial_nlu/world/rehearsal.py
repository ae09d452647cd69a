"""Going through a plan's moves without making them."""

from collections.abc import Callable, Sequence

from spatial_nlu.world.errors import RefusedError
from spatial_nlu.world.messages import Move, Outcome
from spatial_nlu.world.scene import Point, Scene

Rehearser = Callable[[Scene, Move], tuple[Point | None, float]]  # the end that would be served, and the seconds


def rehearse(
    scene: Scene, moves: Sequence[Move], rehearser: Rehearser, is_called_off: Callable[[], bool] = bool
) -> Outcome:
    """Up to the first move that is refused. The outcome has the table as they would leave it."""
    seconds = list[float]()
    for move in moves:
        if is_called_off():
            return Outcome(status="stopped", message="Stopped.")
        try:
            end, taken = rehearser(scene, move)
        except RefusedError as refusal:
            return Outcome(status="refused", message=str(refusal), seconds=seconds)
        scene = move.model_copy(update={"ends": [end] if end else []}).made_in(scene)
        seconds.append(round(taken, 2))
    return Outcome(status="done", message="", seconds=seconds, scene=scene)
