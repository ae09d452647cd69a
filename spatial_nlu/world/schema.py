"""`python -m spatial_nlu.world.schema` prints the JSON Schema of every record that travels on a topic."""

import json

from pydantic.json_schema import models_json_schema

from spatial_nlu.world.messages import (
    ArmState,
    Entry,
    Heard,
    Look,
    Outcome,
    Plan,
    Prediction,
    Proposal,
    Receipt,
    Reminder,
    Request,
    Sighting,
    Turn,
    Utterance,
)
from spatial_nlu.world.showing import Impression, Inspection, KnownLooks


def schema() -> str:
    models = (Turn, Request, Prediction, Plan, Outcome, Look, Sighting, ArmState, Utterance, Proposal, Heard, Entry)
    _, definitions = models_json_schema(
        [(model, "validation") for model in (*models, KnownLooks, Inspection, Impression, Receipt, Reminder)]
    )
    return json.dumps(definitions, indent=1)


if __name__ == "__main__":
    print(schema())
