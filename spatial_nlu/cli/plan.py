"""`spatial-nlu plan`."""

import json
from argparse import Namespace
from typing import Annotated, Any

from pydantic import Field

from spatial_nlu.cli.common import load_grounder, rehearser, run_batch, threshold
from spatial_nlu.dialogue.conversation import Conversation, Resources
from spatial_nlu.planning.dry_run import DryRun
from spatial_nlu.world.errors import InputError
from spatial_nlu.world.lessons import Lessons
from spatial_nlu.world.messages import Message, Text
from spatial_nlu.world.scene import Scene


class Script(Message):
    scene: Scene
    say: Annotated[list[Text], Field(min_length=1, max_length=1000, fail_fast=True)]


def run(options: Namespace) -> None:
    utterances = options.text + options.say
    if options.batch and utterances:
        raise InputError("Text goes with --scene, not with --batch.")
    single = None if options.batch else Script.parse({"scene": Scene.load(options.scene), "say": utterances})
    rehearse, grounder = rehearser(options), load_grounder(options)
    resources = Resources.configured(Lessons(), options.language_model, options.language_model_name, options.locations)

    def answer(script: Script) -> dict[str, Any]:
        scene, resources.lessons = script.scene.checked_units(), Lessons.borrowed()
        conversation = Conversation(grounder, DryRun(scene, rehearse), threshold(options), resources)
        return {"turns": [conversation.say(text).model_dump() for text in script.say]}

    if single is None:
        return run_batch(options.batch, lambda line: answer(Script.from_json(line)))
    result = answer(single)
    if options.json:
        return print(json.dumps(result))
    for turn in result["turns"]:
        print(f"> {turn['text']}\n{turn['status']}: {turn['message']}")
        for pose in (pose for pose in turn["objects"] if pose["id"] in turn["moves"]):
            print(f"  {pose['id']} to ({', '.join(f'{value:.3f}' for value in pose['position'])})")
