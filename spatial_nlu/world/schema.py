"""`python -m spatial_nlu.world.schema` prints the JSON Schema of every record that travels on a topic."""

import json

from pydantic.json_schema import models_json_schema

from spatial_nlu.world.messages import Outcome, Plan, Prediction, Request, Turn


def schema() -> str:
    _, definitions = models_json_schema([(model, "validation") for model in (Turn, Request, Prediction, Plan, Outcome)])
    return json.dumps(definitions, indent=1)


if __name__ == "__main__":
    print(schema())
