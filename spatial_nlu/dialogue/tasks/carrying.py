"""Carrying out a task: rehearse all of it, show it, make the moves, and plan again when the table has changed."""

from spatial_nlu.dialogue.descriptions import listed
from spatial_nlu.dialogue.doubts import intentions, spoken_time, timeline
from spatial_nlu.dialogue.exchange import Exchange, Question
from spatial_nlu.dialogue.history import Deed
from spatial_nlu.dialogue.narration import inventory
from spatial_nlu.dialogue.tasks.draft import Draft
from spatial_nlu.dialogue.tasks.drafting import draft_all
from spatial_nlu.planning.room import Limits
from spatial_nlu.planning.scheme import Scheme, planned, rehearsed, unfinished
from spatial_nlu.world.errors import RefusedError
from spatial_nlu.world.goals import Task
from spatial_nlu.world.messages import Outcome, Plan, Proposal
from spatial_nlu.world.scene import Scene

_SURE = 0.55  # of the reader's least sure mark
_REPLANS = 4
_TOLD = 4  # moves


def perform(exchange: Exchange, task: Task, doubt: str = "") -> Outcome:
    is_estimate = any(goal.kind == "estimate" for goal in task.goals)
    if exchange.state.is_halted and not is_estimate:
        raise RefusedError(exchange.state.message)
    reach = exchange.policy.execute(Plan(is_rehearsal=True, scene=exchange.scene)).reach
    draft = Draft(exchange, Limits(reach))
    draft_all(draft, task.goals)
    scheme = Scheme(draft.stages, draft.moves, exchange.scene, draft.limits, draft.stage.pause)
    filled = [key for stage in draft.stages for key in {fact.others[0].id for fact in stage.facts if fact.kind == "in"}]
    if len(set(filled)) < len(filled):
        scheme = planned(scheme.stages, scheme.scene, scheme.limits, scheme.pause)  # now that each knows of the later
    scheme = rehearsed(scheme, exchange.policy.execute, exchange.state.held)
    plan = scheme.plan(exchange.state.held)

    def go(later: Exchange) -> Outcome:
        later.memory.attention.recent, later.memory.attention.group = draft.attention.recent, draft.attention.group
        later.memory.place = draft.place
        outcome = carry_out(later, scheme)
        return outcome.model_copy(update={"message": " ".join([*draft.notes, outcome.message])})

    doubts = [*filter(None, [doubt]), *draft.doubts] or ["I'm not sure I understood."] * (task.confidence < _SURE)
    if not plan.moves and not plan.pause:
        nothing = "Everything is already as you asked." if draft.stages else "So there is nothing to move."
        return exchange.reply("answered", " ".join([*doubts, *draft.notes, nothing]))
    if not (is_estimate or doubts or exchange.policy.confirms):
        return go(exchange)
    _show(exchange, scheme, plan)
    told = intentions(exchange.scene, plan.moves[:_TOLD], exchange.names)
    steps = ", then ".join(told + [f"go on, for {len(plan.moves)} moves in all"] * (len(plan.moves) > _TOLD))
    time = spoken_time(sum(scheme.seconds) + sum(move.pause for move in plan.moves) + plan.pause)
    if is_estimate:
        message = f"That would take {time}, in {_moves(len(plan.moves))}. Say yes, and I will do it."
    else:
        message = f"Shall I {steps or 'wait'}? It will take {time}."
    outcome = exchange.ask(Question(" ".join([*doubts, *draft.notes, message]), on_yes=go, is_doubt=False))
    return outcome.model_copy(update={"status": "answered"}) if is_estimate else outcome


def _moves(count: int) -> str:
    return f"{count} move{'s' * (count != 1)}"


def _show(exchange: Exchange, scheme: Scheme, plan: Plan) -> None:
    exchange.propose(Proposal(scene=scheme.scene, moves=plan.moves, steps=timeline(scheme.scene, plan, scheme.seconds)))


def carry_out(exchange: Exchange, scheme: Scheme, outcome: Outcome | None = None) -> Outcome:
    """With the `outcome` of a resumed scheme, it takes up from there."""
    memory, moved, held = exchange.memory, list[str](), exchange.state.held
    if outcome is None:
        deed = Deed(scheme.scene, [], is_task=True)
        memory.history.begin(deed)
    else:
        deed = memory.history.pending or Deed(scheme.scene, [])
    for attempt in range(_REPLANS + 1):
        plan = scheme.plan(held)
        if outcome is None:
            _show(exchange, scheme, plan)
            outcome = exchange.execute(plan)
        moved += outcome.moves
        deed.moved += outcome.moves
        scheme.made += len(outcome.moves)
        held, seen = outcome.held, outcome.scene
        memory.resume = (
            (lambda later, done, paused=scheme: carry_out(later, paused, done)) if outcome.is_halted else None
        )
        if seen is None or not (outcome.has_changed or outcome.status == "done"):
            return _told(outcome, moved, scheme.scene, len(plan.moves) - scheme.made)
        if not (stages := unfinished(scheme, plan, seen, held)):
            break
        try:
            if attempt == _REPLANS:
                raise RefusedError("It keeps changing.")
            scheme = rehearsed(planned(stages, seen, scheme.limits, scheme.pause), exchange.policy.execute, held)
        except (RefusedError, KeyError) as error:
            reason = error if isinstance(error, RefusedError) else "I no longer see all that I was to move."
            failure = {"status": "refused", "message": f"The table has changed. {reason}"}
            return _told(outcome.model_copy(update=failure), moved, scheme.scene, 0)
        if not any(scheme.moves):
            break
        outcome = None
    assert outcome is not None
    return _told(
        outcome.model_copy(update={"status": "done", "has_changed": False}), moved, scheme.scene, 0, plan.pause
    )


def _told(outcome: Outcome, moved: list[str], scene: Scene, left: int, pause: float = 0) -> Outcome:
    items = [item for key in dict.fromkeys(moved) if (item := scene.find(key))]
    names = [item.name for item in items]
    summary = f"I moved {listed(names) if len(names) == len(set(names)) <= 2 * _TOLD else inventory(items)}"
    summary += f", in {len(moved)} moves." if len(moved) > len(names) else "."
    if outcome.status != "done":
        message = f"{outcome.message} {summary if moved else ''}{f' {left} more to go.' * (left > 0 and bool(moved))}"
    elif outcome.held:
        message = f"{summary} I am holding {outcome.held.name}."
    else:
        message = (
            summary if moved else f"I waited {spoken_time(pause).removeprefix('about ')}." if pause else "It is done."
        )
    status = "failed" if moved and outcome.status == "refused" else outcome.status
    return outcome.model_copy(update={"status": status, "message": message.strip(), "moves": moved})


def estimate(exchange: Exchange) -> Outcome:
    """How long the plan that was last shown will take, or took."""
    proposal, exchange.memory.question = exchange.memory.proposal, exchange.question
    if proposal is None or not proposal.moves:
        return exchange.reply("answered", 'There is no plan yet. Ask "how long would it take to", and name a task.')
    plan = Plan(moves=proposal.moves, scene=proposal.scene, is_rehearsal=True)
    seconds = proposal.steps[-1].end if proposal.steps else sum(exchange.policy.execute(plan).seconds)
    verb = "will take" if exchange.question else "takes"
    return exchange.reply("answered", f"That {verb} {spoken_time(seconds)}, in {_moves(len(proposal.moves))}.")
