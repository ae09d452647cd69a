"""One grounded move: making it, asking about it, or refusing it."""

from collections.abc import Callable, Sequence

from spatial_nlu.dialogue.commands import Command
from spatial_nlu.dialogue.decision import Decision, decide
from spatial_nlu.dialogue.doubts import offer, rival_ends, shall_i
from spatial_nlu.dialogue.exchange import Exchange, Question
from spatial_nlu.dialogue.history import Deed
from spatial_nlu.dialogue.references import AbsentError
from spatial_nlu.dialogue.tasks.carrying import follow
from spatial_nlu.dialogue.verifying import verified
from spatial_nlu.planning.grounded import making_way
from spatial_nlu.planning.scheme import after, planned, rehearsed
from spatial_nlu.world.errors import HoldingError, NotUnderstoodError, RefusedError
from spatial_nlu.world.messages import Correction, Move, Outcome, Plan, Prediction, Proposal
from spatial_nlu.world.scene import Point, Scene
from spatial_nlu.world.wording import listed


def obey(exchange: Exchange, command: Command, first: Sequence[Move] = (), is_unsure: bool = False) -> Outcome:
    """`first` are moves that undo a mistake; the command is grounded in the table as they will leave it."""
    scene = after(first, exchange.scene)
    return consider(exchange, command.ground(exchange.grounder, scene), command, first, scene, is_unsure)


def consider(
    exchange: Exchange,
    prediction: Prediction,
    command: Command | None,
    first: Sequence[Move] = (),
    grounded_in: Scene | None = None,
    is_unsure: bool = False,
) -> Outcome:
    scene, held = grounded_in or exchange.scene, exchange.state.held
    decision = decide(scene, prediction, 1.1 if is_unsure else exchange.policy.threshold)
    if not first and not held and not is_unsure and (outcome := _making_way(exchange, prediction, command, decision)):
        return outcome
    if decision.verdict == "refuse" or decision.object is None:
        if decision.object and prediction.intent == "move" and prediction.referents[0].exists >= 0.5:
            exchange.memory.attention.notice(decision.object)  # "then put it behind"
        if command and command.text and prediction.intent in ("move", "pick"):
            exchange.memory.refused = command, prediction
        if decision.absent:
            raise AbsentError(decision.absent)
        raise (NotUnderstoodError if prediction.intent in ("other", "several") else RefusedError)(decision.message)
    doubt, source = decision.doubt, decision.object
    if held and held.id != source and not (doubt and held.id in prediction.referents[0].candidates):
        raise HoldingError(held.name)

    def make(later: Exchange, ends: list[Point], is_agreed: bool) -> Outcome:
        moves = [*(move for move in first if move.object != source), Move(object=source, ends=ends)]
        deed = Deed(exchange.scene, [move.object for move in moves], command, prediction, scene)
        return carry_out(later, moves, deed, is_agreed)

    if decision.verdict == "act" and decision.move:
        return make(exchange, decision.move.ends, False)
    proposed = [decision.move] if decision.move and not doubt else []
    exchange.propose(Proposal(scene=exchange.scene, moves=proposed, prediction=prediction))
    command = command or Command("")
    if doubt is None and decision.move is None:
        return exchange.ask(Question(decision.message, command, source))
    if doubt is None:
        return _ask_about_place(exchange, decision, prediction, command, scene, make)

    def choose(later: Exchange, key: str) -> Outcome:
        return obey(later, command.fixing(doubt.role, key), first)

    if doubt.exists < 0.5:
        return exchange.ask(Question(decision.message, command, on_object=choose))
    return exchange.ask_which([scene[key] for key in doubt.candidates], choose, command)


def _making_way(
    exchange: Exchange, prediction: Prediction, command: Command | None, decision: Decision
) -> Outcome | None:
    """If something must be parked first, the move becomes a task."""
    is_clear = prediction.confidence >= exchange.policy.threshold and not decision.doubt and not decision.absent
    if not is_clear or command is None or not (stage := making_way(prediction, exchange.scene, bool(command.said))):
        return None
    scheme = planned([stage], exchange.scene, exchange.limits(), 0)
    if len(scheme.moves[0]) < 2:
        return None
    scheme = rehearsed(scheme, exchange.policy.execute)
    deed = Deed(exchange.scene, [], command, prediction, is_task=True)
    return _once_agreed(exchange, scheme.moves[0], deed, lambda later: follow(later, scheme, deed))


def _ask_about_place(
    exchange: Exchange,
    decision: Decision,
    prediction: Prediction,
    command: Command,
    scene: Scene,
    make: Callable[[Exchange, list[Point], bool], Outcome],
) -> Outcome:
    move = decision.move
    assert move is not None
    question = Question(decision.message, command, move.object, on_yes=lambda later: make(later, move.ends, True))
    if move.ends:
        question.message, offered = offer(scene, move.object, rival_ends(scene, prediction, decision), exchange.names)
        question.wordings, question.places = list(offered), list(offered.values())
        question.on_place = lambda later, end: make(later, [end], True)
    return exchange.ask(question)


def carry_out(exchange: Exchange, moves: list[Move], deed: Deed, is_agreed: bool = False, **steps: int) -> Outcome:
    """Just these moves. `steps` says how many deeds it `undoes` or `redoes`."""

    def go(later: Exchange) -> Outcome:
        later.memory.history.begin(deed, **steps)
        outcome = verified(later, moves, deed, later.execute(Plan(moves=moves, scene=deed.before)))
        deed.is_made = outcome.status == "done" and bool(moves[-1].ends)
        earlier = [deed.before[key].name for key in dict.fromkeys(outcome.moves) if key != moves[-1].object]
        if outcome.status == "done" and earlier and len(outcome.moves) <= len(moves):
            return outcome.model_copy(update={"message": f"I put {listed(earlier)} back. {outcome.message}"})
        return outcome

    return _once_agreed(exchange, moves, deed, go, is_agreed)


def _once_agreed(
    exchange: Exchange, moves: list[Move], deed: Deed, go: Callable[[Exchange], Outcome], is_agreed: bool = False
) -> Outcome:
    """Shows the moves, asks first if it must, and notes what they turn out to mean."""
    exchange.propose(Proposal(scene=exchange.scene, moves=moves, prediction=deed.prediction))
    key, command = moves[-1].object, deed.command
    if exchange.policy.confirms and not is_agreed:
        question = Question(shall_i(exchange.scene, moves, exchange.names), command, key, is_doubt=False)
        question.on_yes = lambda later: _once_agreed(later, moves, deed, go, True)
        return exchange.ask(question)
    outcome = go(exchange)
    if outcome.status != "refused":
        anchors = [referent.candidates[0] for referent in deed.prediction.referents[1:]] if deed.prediction else []
        exchange.memory.attention.notice(key, *anchors)
    said = command.said if command and command.is_mended else None
    if outcome.status == "done" and said and said.scene.find(key) and not outcome.disturbed:
        seen = outcome.scene.find(key) if outcome.scene and moves[-1].ends else None
        end = seen.position if seen else None
        exchange.correction = Correction(scene=said.scene, text=said.text, object=key, end=end)
    return outcome
