"""Making a task's moves, and planning again when the table has changed."""

import itertools
from dataclasses import replace

from spatial_nlu.dialogue.doubts import shall_i, spoken_time, timeline
from spatial_nlu.dialogue.exchange import Exchange, Question
from spatial_nlu.dialogue.history import Deed
from spatial_nlu.dialogue.narration import inventory
from spatial_nlu.planning.scheme import Scheme, is_upset, rehearsed, replanned
from spatial_nlu.planning.sequencing import loads
from spatial_nlu.world.errors import RefusedError, StoppedError
from spatial_nlu.world.messages import Outcome, Plan, Prediction, Proposal
from spatial_nlu.world.scene import SceneObject
from spatial_nlu.world.wording import listed, together

_REPLANS = 4
_NAMED = 8  # objects in a summary


def show(exchange: Exchange, scheme: Scheme, plan: Plan, prediction: Prediction | None = None) -> Proposal:
    steps = timeline(scheme.scene, plan, scheme.seconds)
    exchange.propose(proposal := Proposal(scene=scheme.scene, moves=plan.moves, prediction=prediction, steps=steps))
    return proposal


def follow(exchange: Exchange, scheme: Scheme, deed: Deed | None = None) -> Outcome:
    deed = deed or Deed(scheme.scene, [], is_task=True)
    exchange.memory.history.begin(deed)
    return go_on(exchange, scheme, deed, None)


def go_on(exchange: Exchange, scheme: Scheme, deed: Deed, outcome: Outcome | None) -> Outcome:
    """With the `outcome` of a scheme that has been begun, it takes up from there."""
    memory, moved, disturbed, held = exchange.memory, list[str](), list[str](), exchange.state.held

    def resume(later: Exchange, resumed: Outcome) -> Outcome:
        return go_on(later, scheme, deed, resumed)

    for attempt in itertools.count():
        plan = scheme.plan(held)
        if outcome is None:
            show(exchange, scheme, plan, deed.prediction)
            outcome = exchange.execute(plan)
        moved += outcome.moves
        deed.moved += outcome.moves
        scheme.made += len(outcome.moves)
        disturbed += outcome.disturbed
        outcome = outcome.model_copy(update={"disturbed": disturbed})
        held, seen = outcome.held, outcome.whole_scene
        memory.resume = resume if outcome.is_halted else None
        is_done, has_missed = outcome.status == "done", outcome.status == "failed" and not outcome.is_halted
        if seen is None or not (is_done or outcome.has_changed or (has_missed and is_upset(scheme, plan, seen))):
            return _told(outcome, moved, deed, len(plan.moves) - scheme.made)
        try:
            other = replanned(replace(scheme, pause=0) if is_done else scheme, plan, seen, held)
            if other is None:
                break
            if attempt == _REPLANS:
                raise RefusedError("It keeps changing.")
            scheme = rehearsed(other, exchange.policy.execute, held)
        except RefusedError as refusal:
            failure = {"status": "refused", "message": f"The table has changed. {refusal}"}
            return _told(outcome.model_copy(update=failure), moved, deed)
        except StoppedError as stop:  # the arm was at rest, so it is not halted, and the task is called off
            return _told(exchange.cut_short(stop), moved, deed)
        if exchange.policy.confirms:
            return _ask_again(exchange, scheme, outcome.model_copy(update={"moves": moved}))
        outcome = None
    assert outcome is not None
    return _told(outcome.model_copy(update={"status": "done", "has_changed": False}), moved, deed, pause=plan.pause)


def _ask_again(exchange: Exchange, scheme: Scheme, outcome: Outcome) -> Outcome:
    """These are not the moves that were agreed to."""
    plan = scheme.plan(outcome.held)
    show(exchange, scheme, plan)
    message = f"The table has changed. {shall_i(scheme.scene, plan.moves, exchange.names_in(scheme.scene))}"
    exchange.ask(Question(message, on_yes=lambda later: follow(later, scheme), is_doubt=False))
    return outcome.model_copy(update={"status": "asked", "message": message, "has_changed": False})


def _made_way(outcome: Outcome, item: SceneObject, moved: list[SceneObject]) -> str:
    """What was put back in it, or on it, was not moved out of the way."""
    load = loads(outcome.scene.objects).get(item.id, ()) if outcome.scene else ()
    parked = together([one.name for one in moved if one.id != item.id and one.id not in load])
    riders = together([one.name for one in moved if one.id in load])
    along = f", with {listed(riders)} {'in' if item.is_container else 'on'} it" if riders else ""
    opening = f"I moved {listed(parked)} out of the way. " if parked else ""
    return f"{opening}I {'am holding' if outcome.held else 'moved'} {item.name}{along}."


def _told(outcome: Outcome, moved: list[str], deed: Deed, left: int = 0, pause: float = 0) -> Outcome:
    items = [item for key in dict.fromkeys(moved) if (item := deed.before.find(key))]
    names = [item.name for item in items]
    summary = f"I moved {listed(names) if len(names) == len(set(names)) <= _NAMED else inventory(items)}"
    summary += f", in {len(moved)} moves." if len(moved) > len(names) else "."
    if outcome.status != "done":
        message = f"{outcome.message} {summary if moved else ''}{f' {left} more to go.' * (left > 0 and bool(moved))}"
    elif deed.is_task and deed.prediction and len(names) > 1:  # one move, for which the others only made way
        message = _made_way(outcome, deed.before[deed.prediction.roles["source"]], items)
    elif outcome.held:
        message = f"{summary} I am holding {outcome.held.name}."
    else:
        message = (
            summary if moved else f"I waited {spoken_time(pause).removeprefix('about ')}." if pause else "It is done."
        )
    others = [item.name for key in outcome.disturbed if key not in moved and (item := deed.before.find(key))]
    if others and outcome.status == "done":
        message += f" Note that {others[0]} has moved too."
    status = "failed" if moved and outcome.status == "refused" else outcome.status
    return outcome.model_copy(update={"status": status, "message": message.strip(), "moves": moved})
