"""A task, from its goals: plan and rehearse all of it, then ask about it, say how long it takes, or begin."""

from spatial_nlu.dialogue.doubts import shall_i, spoken_time
from spatial_nlu.dialogue.exchange import Exchange, Question
from spatial_nlu.dialogue.tasks.carrying import follow, show
from spatial_nlu.dialogue.tasks.draft import Draft
from spatial_nlu.dialogue.tasks.drafting import draft_all
from spatial_nlu.planning.scheme import Scheme, planned, rehearsed
from spatial_nlu.world.errors import RefusedError
from spatial_nlu.world.goals import MOVES, Task
from spatial_nlu.world.messages import Outcome, Plan

_SURE = 0.55  # of the reader's least sure mark


def perform(exchange: Exchange, task: Task, doubt: str = "") -> Outcome:
    is_estimate = any(goal.kind == "estimate" for goal in task.goals)
    if exchange.state.is_halted and not is_estimate:
        raise RefusedError(exchange.state.message)
    draft = Draft(exchange, exchange.limits())
    draft_all(draft, task.goals)
    scheme = Scheme(draft.stages, draft.moves, exchange.scene, draft.limits, draft.stage.pause)
    filled = [key for stage in draft.stages for key in {fact.others[0].id for fact in stage.facts if fact.kind == "in"}]
    if len(set(filled)) < len(filled):
        scheme = planned(scheme.stages, scheme.scene, scheme.limits, scheme.pause)  # now that each knows of the later
    scheme = rehearsed(scheme, exchange.policy.execute, exchange.state.held)
    plan = scheme.plan(exchange.state.held)

    def go(later: Exchange) -> Outcome:
        later.memory.attention.recent, later.memory.attention.group = draft.attention.recent, draft.attention.group
        later.memory.place = draft.place if any(goal.kind in MOVES for goal in task.goals) else None
        outcome = follow(later, scheme)
        return outcome.model_copy(update={"message": " ".join([*draft.notes, outcome.message])})

    doubts = [*filter(None, [doubt]), *draft.doubts] or ["I'm not sure I understood."] * (task.confidence < _SURE)
    if not plan.moves and not plan.pause:
        nothing = "Everything is already as you asked." if draft.stages else "So there is nothing to move."
        return exchange.reply("answered", " ".join([*doubts, *draft.notes, nothing]))
    if not (is_estimate or doubts or exchange.policy.confirms):
        return go(exchange)
    time = spoken_time(show(exchange, scheme, plan).steps[-1].end)
    if is_estimate:
        message = f"That would take {time}, in {_moves(len(plan.moves))}. Say yes, and I will do it."
    else:
        message = f"{shall_i(exchange.scene, plan.moves, exchange.names)} It will take {time}."
    outcome = exchange.ask(Question(" ".join([*doubts, *draft.notes, message]), on_yes=go, is_doubt=False))
    return outcome.model_copy(update={"status": "answered"}) if is_estimate else outcome


def _moves(count: int) -> str:
    return f"{count} move{'s' * (count != 1)}"


def estimate(exchange: Exchange) -> Outcome:
    """How long the plan that was last shown will take, or took."""
    proposal, exchange.memory.question = exchange.memory.proposal, exchange.question
    if proposal is None or not proposal.moves:
        return exchange.reply("answered", 'There is no plan yet. Ask "how long would it take to", and name a task.')
    plan = Plan(moves=proposal.moves, scene=proposal.scene, is_rehearsal=True)
    seconds = proposal.steps[-1].end if proposal.steps else sum(exchange.policy.execute(plan).seconds)
    verb = "will take" if exchange.question else "takes"
    return exchange.reply("answered", f"That {verb} {spoken_time(seconds)}, in {_moves(len(proposal.moves))}.")
