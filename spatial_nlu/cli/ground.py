"""`spatial-nlu ground`."""

import json
from argparse import Namespace
from dataclasses import replace
from typing import Any

from spatial_nlu.cli.common import load_grounder, rehearser, run_batch, threshold
from spatial_nlu.dialogue.decision import decide
from spatial_nlu.world.errors import InputError, RefusedError
from spatial_nlu.world.messages import Request
from spatial_nlu.world.scene import Scene


def run(options: Namespace) -> None:
    if options.batch and (options.text or options.plot):
        raise InputError("Text and --plot go with --scene, not with --batch.")
    single = (
        None if options.batch else Request.parse({"scene": Scene.load(options.scene), "text": " ".join(options.text)})
    )
    rehearse, grounder = rehearser(options), load_grounder(options)

    def answer(request: Request) -> dict[str, Any]:
        request.scene.checked_units()
        prediction = grounder.ground(request)
        decision = decide(request.scene, prediction, threshold(options))
        if decision.verdict == "act" and decision.move:
            try:
                decision = replace(decision, end=rehearse(request.scene, decision.move)[0])
            except RefusedError as refusal:
                decision = replace(decision, verdict="refuse", message=str(refusal))
        return {
            "decision": decision.verdict,
            "object": decision.object,
            "start": decision.object and request.scene[decision.object].position,
            "end": decision.end,
            "confidence": round(prediction.confidence, 4),
            "message": decision.message,
        }

    if single is None:
        return run_batch(options.batch, lambda line: answer(Request.from_json(line)))
    result = answer(single)
    if options.plot:
        from spatial_nlu.grounding.grounder import Grounder
        from spatial_nlu.grounding.plot import plot

        if not isinstance(grounder, Grounder) or not single.scene.objects:
            raise InputError("--plot needs the shipped model, and a scene with objects.")
        plot(grounder.explain(single), single.scene, single.text, options.plot)
    print(json.dumps(result) if options.json else _for_people(result))


def _for_people(result: dict[str, Any]) -> str:
    def point(name: str) -> str:
        return ", ".join(f"{value:.3f}" for value in result[name]) if result[name] else "none"

    return (
        f"{result['decision']}: {result['message']}\n"
        f"object {result['object']}, start ({point('start')}), end ({point('end')}), "
        f"confidence {result['confidence']:.2f}"
    )
