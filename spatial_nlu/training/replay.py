"""Rerunning a logged command in simulation."""

import math
from collections.abc import Sequence

from spatial_nlu.dialogue.conversation import Conversation, Grounder, Resources
from spatial_nlu.planning.dry_run import DryRun
from spatial_nlu.training.rig import Rig
from spatial_nlu.world.cell import Cell
from spatial_nlu.world.errors import InputError
from spatial_nlu.world.lessons import Lessons
from spatial_nlu.world.messages import Entry, Move, Outcome, Plan, Turn
from spatial_nlu.world.scene import Scene

CONTEXT = 200  # earlier turns that are gone through again


class _Logged:
    """An executor that says what the log says, so that the conversation remembers what it did then."""

    def __init__(self, entry: Entry) -> None:
        self.entry = entry
        self.simulated: _Simulated | None = None

    def execute(self, plan: Plan) -> Outcome:
        if plan.is_rehearsal and plan.scene:
            return DryRun(plan.scene).execute(plan)
        if plan.control == "look":
            return self.entry.before or self.entry.after
        return self.simulated.execute(plan) if self.simulated else self.entry.after


class _Simulated:
    """Physics, with the logged scene's ids on the outside and the simulated detector's within."""

    def __init__(self, cell: Cell, before: Outcome, scene: Scene) -> None:
        if held := before.held:
            scene = scene.with_objects([*scene.others(held.id), held])
        self._rig = Rig(cell, scene)
        seen = self._rig.look().objects
        self._ids = {
            item.id: min(seen, key=lambda other: math.dist(other.position, item.position)).id
            for item in (scene.objects if seen else ())
        }
        if held:
            self.execute(Plan(moves=[Move(object=held.id, ends=[])]))

    def execute(self, plan: Plan) -> Outcome:
        moves = [move.model_copy(update={"object": self._ids.get(move.object, "")}) for move in plan.moves]
        outcome = self._rig.executor.execute(plan.model_copy(update={"moves": moves, "scene": None}))
        moved = [move.object for move in plan.moves if self._ids.get(move.object) in outcome.moves]
        return Outcome(status=outcome.status, message=outcome.message, moves=moved, scene=self._rig.simulation.truth())


def replay(entries: Sequence[Entry], grounder: Grounder, cell: Cell) -> Turn:
    """The last of one conversation's entries. Those before it give its "it" and its "undo" their meaning."""
    *earlier, last = entries[-CONTEXT:]
    if last.before is None or last.before.scene is None:
        raise InputError(f"The log has no scene for {last.turn.text!r}, so there is nothing to rerun.")
    executor = _Logged(last)
    conversation = Conversation(grounder, executor, resources=Resources(Lessons.borrowed()))
    for entry in earlier:
        executor.entry, conversation.confirms = entry, entry.confirms
        conversation.say(entry.turn.text, entry.before is None and entry.turn.status == "stopped", entry.points)
    executor.entry, executor.simulated = last, _Simulated(cell, last.before, last.before.scene)
    conversation.confirms = False
    return conversation.say(last.turn.text, points=last.points)
