"""Utterances that go back to an earlier move: undo, redo, the same again, and corrections."""

from dataclasses import replace

from spatial_nlu.dialogue.adjustments import adjusted, count_in, nudged
from spatial_nlu.dialogue.commands import Command, to_place
from spatial_nlu.dialogue.descriptions import RELATION_WORDS
from spatial_nlu.dialogue.exchange import Exchange
from spatial_nlu.dialogue.history import Deed, restoring
from spatial_nlu.dialogue.obeying import carry_out, consider, obey
from spatial_nlu.dialogue.references import UnclearError, leans_on_context
from spatial_nlu.planning.placement import OccupiedError, possible_ends
from spatial_nlu.world.acts import Act
from spatial_nlu.world.errors import HoldingError, RefusedError
from spatial_nlu.world.messages import ROLES, Move, Outcome, Plan, Prediction, Role
from spatial_nlu.world.relations import HEADINGS
from spatial_nlu.world.scene import Point, Scene, SceneObject
from spatial_nlu.world.wording import counted


def last_end(exchange: Exchange) -> Point | None:
    """What "there" means when no one points."""
    done = exchange.memory.history.done
    item = done[-1].after and done[-1].after.find(done[-1].moved[-1]) if done else None
    return item.position if isinstance(item, SceneObject) else None


def _last_deed(exchange: Exchange) -> Deed:
    done = exchange.memory.history.done
    if not done:
        raise RefusedError("I haven't moved anything that this could refer to.")
    if exchange.scene.find(done[-1].moved[-1]) is None:
        raise RefusedError("I no longer see what I last moved.")
    return done[-1]


def _empty_handed(exchange: Exchange) -> None:
    if held := exchange.state.held:
        raise HoldingError(held.name)


def undo(exchange: Exchange, act: Act) -> Outcome:
    history, scene = exchange.memory.history, exchange.scene
    if exchange.state.held:
        return exchange.policy.execute(Plan(control="put_down"))
    if not history.done:
        raise RefusedError("There is nothing to undo.")
    if act.said("A") and act.kind == "undo":
        key = exchange.references.one(act.said("A")).id
        deed = next((deed for deed in reversed(history.done) if key in deed.moved), None)
        if deed is None:
            raise RefusedError(f"I haven't moved {scene[key].name}.")
        if deed is not history.done[-1]:  # out of turn, so it is a move of its own
            return _restore(exchange, restoring([(key, deed.before)], scene))
    count = len(history.done) if act.kind == "undo_all" else count_in(act)
    if count > len(history.done):
        raise RefusedError(f"I can undo only {counted(len(history.done), 'move')}.")
    return _restore(exchange, history.undoing(count, scene), undoes=count)


def redo(exchange: Exchange, act: Act) -> Outcome:
    history = exchange.memory.history
    _empty_handed(exchange)
    count = len(history.undone) if {"all", "everything"} & {*act.words} and "after" not in act.words else count_in(act)
    if not 0 < count <= len(history.undone):
        raise RefusedError(f"There is {'not that much' if history.undone else 'nothing'} to redo.")
    return _restore(exchange, history.redoing(count, exchange.scene), redoes=count)


def _restore(exchange: Exchange, moves: list[Move], **steps: int) -> Outcome:
    deed = Deed(exchange.scene, [move.object for move in moves])
    if moves:
        return carry_out(exchange, moves, deed, False, **steps)
    exchange.memory.history.begin(deed, **steps)
    return exchange.reply("answered", "Everything is already where that would put it.")


def adjust(exchange: Exchange, act: Act) -> Outcome:
    _empty_handed(exchange)
    if act.kind == "nudge":
        item = exchange.references.one("it")
        return consider(exchange, nudged(act, item, exchange.scene), None)
    deed = _last_deed(exchange)
    named = exchange.references.one(act.said("B"), deed.moved[-1:]) if act.said("B") else None
    prediction = adjusted(act, deed, exchange.scene, named)
    if deed.prediction and named is None:  # so that the next adjustment goes the same way
        prediction = prediction.model_copy(
            update={"referents": deed.prediction.referents, "frame": deed.prediction.frame}
        )
    origin = (deed.grounded_in or deed.before)[deed.moved[-1]]
    return consider(
        exchange,
        prediction,
        deed.command and replace(deed.command, is_mended=True),
        (),
        exchange.scene.replacing(origin) if prediction.frame == "self" else None,
    )


def _as_it_was(command: Command, prediction: Prediction) -> Command:
    """With each role held by the object that had it, though its description may no longer fit."""
    return replace(command, fixed=prediction.roles, only={})


def _last_command(exchange: Exchange) -> tuple[Deed, Command]:
    done = exchange.memory.history.done
    deed = next((deed for deed in reversed(done) if deed.command and deed.command.text), None)
    if deed and deed.moved[-1] != done[-1].moved[-1]:  # something else has been moved since
        deed = None
    if deed is None or deed.command is None or deed.prediction is None:
        raise RefusedError("There is no earlier command that this could refer to.")
    return deed, _as_it_was(deed.command, deed.prediction)


def again(exchange: Exchange, act: Act) -> Outcome:
    deed, command = _last_command(exchange)
    mover = deed.moved[-1]
    key = _likest(exchange, act.said("A"), [mover], [mover])[0].id if act.said("A") else mover
    if key in (other for role, other in command.fixed.items() if role != "source"):
        raise RefusedError(f"I can't place {exchange.scene[key].name} relative to itself.")
    command = replace(command.fixing("source", key), said=None)
    try:
        if (prediction := command.ground(exchange.grounder, exchange.scene)).intent == "move":
            possible_ends(exchange.scene, prediction)
    except OccupiedError as taken:  # by the last one: the same side of that is still the same side of the anchor
        if taken.occupant == mover and list(command.fixed) == ["source", "anchor"]:
            command = command.fixing("anchor", mover)
    return obey(exchange, command)


def _likest(exchange: Exchange, words: str, models: list[str], but: list[str]) -> tuple[SceneObject, int]:
    """The object that "the blue one" means, and the first of the `models` whose kind it is."""
    references, scene = exchange.references, exchange.scene
    found = [scene[key]] if (key := references.settled.get(words)) else references.candidates(words)
    found = [item for item in found if item.id not in but] or found
    for index, model in enumerate(scene[key] for key in models if scene.find(key)):
        alike = [item for item in found if _kind(item) == _kind(model)]
        if len(alike) == 1:
            return alike[0], index
        if alike:
            raise UnclearError(words, alike)
    item = found[0] if len(found) == 1 else references.one(words)
    return item, next(
        (n for n, key in enumerate(models) if scene.find(key) and scene[key].is_container == item.is_container), 0
    )


def _kind(item: SceneObject) -> tuple[str, str]:
    return item.shape, item.kind


def with_other_object(exchange: Exchange, act: Act, command: Command, roles: dict[Role, str]) -> Command:
    """The new object takes the role of the one that it is said to replace, or else of the one that it is like."""
    attention, words = exchange.memory.attention, act.said("A")
    order = [role for role in ROLES if role in roles]
    if act.said("B") and not leans_on_context(act.said("B")):
        rejected = {item.id for item in exchange.references.candidates(act.said("B"))}
        order = [role for role in order if roles[role] in rejected] or order
    elif leans_on_context(words):  # "the other one" is about whatever was last in doubt
        order.sort(key=lambda role: roles[role] not in attention.rivals)
        attention.notice(roles[order[0]])
    item, index = _likest(exchange, words, [roles[role] for role in order], list(roles.values()))
    if item.id in roles.values():
        raise RefusedError(
            f"I did take that to be about {exchange.names.name(item)}. Say undo, or give the command again."
        )
    return replace(command, fixed=roles, only={}).fixing(order[index], item.id)


def _taken_back(exchange: Exchange, deed: Deed) -> list[Move]:
    before: Scene = deed.grounded_in or deed.before
    return restoring([(deed.moved[-1], before)], exchange.scene)


def correct_object(exchange: Exchange, act: Act) -> Outcome:
    if held := exchange.state.held:
        item, _ = _likest(exchange, act.said("A"), [held.id], [held.id])
        moves = [Move(object=held.id, ends=[held.position]), Move(object=item.id, ends=[])]
        return carry_out(exchange, moves, Deed(exchange.scene, [held.id, item.id]))
    deed, command = _last_command(exchange)
    return obey(exchange, with_other_object(exchange, act, command, command.fixed), _taken_back(exchange, deed))


def mend_refused(exchange: Exchange, act: Act, command: Command, prediction: Prediction) -> Outcome:
    """A correction is of the last command, even if that moved nothing; never of the move before it."""
    roles = {one.role: one.candidates[0] for one in prediction.referents if one.exists >= 0.5}
    absent = [one.role for one in prediction.referents if one.exists < 0.5]
    if act.kind == "correct_object" and absent:
        return obey(exchange, command.fixing(absent[0], exchange.references.one(act.said("A")).id))
    if act.kind == "correct_object":
        return obey(exchange, with_other_object(exchange, act, command, roles))
    if "source" not in roles:
        raise RefusedError("I still don't know which object you mean. Please give the whole command.")
    exchange.memory.attention.notice(*roles.values())
    if act.kind in ("side", "opposite"):
        return exchange.ask_where(command, exchange.scene[roles["source"]])
    return obey(exchange, command.sent_to(to_place(roles["source"], act, exchange.references, None)))


def correct_place(exchange: Exchange, act: Act) -> Outcome:
    deed = _last_deed(exchange)
    place = to_place(deed.moved[-1], act, exchange.references, None)
    return obey(exchange, deed.command.sent_to(place) if deed.command else place, _taken_back(exchange, deed))


def other_side(exchange: Exchange, act: Act) -> Outcome:
    """ "No, the right": of the same anchor."""
    _empty_handed(exchange)
    deed, command = _last_command(exchange)
    if "anchor" not in command.fixed or act.relation not in HEADINGS:
        item = exchange.scene[deed.moved[-1]]
        return exchange.ask_where(command, item)
    place = Command(f"put the block {RELATION_WORDS[act.relation]} the bowl", fixed=command.fixed)
    return obey(exchange, command.sent_to(place), _taken_back(exchange, deed))
