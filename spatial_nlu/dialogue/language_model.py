"""Asking a language model, at an OpenAI-compatible endpoint, for the goals of a sentence. Its reply is only data."""

import asyncio
import json
import os
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

from spatial_nlu.world.errors import InputError, RefusedError
from spatial_nlu.world.goals import Task
from spatial_nlu.world.scene import Scene

_PATIENCE = 120.0
_MAX_BYTES, _MAX_TOKENS, _MAX_NAMES = 200_000, 800, 100
_BRIEF = (
    "You turn a request to a robot arm into goals, as JSON that follows the schema. Use only objects that are on the "
    'table. Give every part of the request a goal, or reply {"goals": []}. Shapes: row, column, grid, circle, tower, '
    "pyramid, staircase. Schema: "
)
_EXAMPLES = {
    "stow the red blocks in the bowl": {
        "kind": "put",
        "things": [{"names": [["red"], ["block"]], "amount": "all"}],
        "place": {"relations": ["in"], "of": [{"names": [["bowl"]]}]},
    },
    "a skyscraper, please": {"kind": "build", "shape": "tower", "things": [{"names": [["block"]], "amount": "all"}]},
}


@dataclass(frozen=True)
class LanguageModel:
    """`url` is the API's base, such as http://127.0.0.1:8080/v1. A key is taken from SPATIAL_NLU_MODEL_KEY."""

    url: str
    name: str = ""

    def __post_init__(self) -> None:
        if urlsplit(self.url).scheme not in ("http", "https") or not urlsplit(self.url).hostname:
            raise InputError(f"The language model's address must begin with http:// or https://, not {self.url!r}.")

    def translate(self, text: str, scene: Scene) -> Task:
        import aiohttp  # slow to import, and most cells have no language model

        schema = Task.model_json_schema()
        messages = [{"role": "system", "content": _BRIEF + json.dumps(schema, separators=(",", ":"))}]
        for request, goal in _EXAMPLES.items():
            messages += [
                {"role": "user", "content": request},
                {"role": "assistant", "content": json.dumps({"goals": [goal]})},
            ]
        messages.append({"role": "user", "content": f"On the table: {', '.join(scene.names[:_MAX_NAMES])}.\n{text}"})
        form = {"type": "json_schema", "json_schema": {"name": "task", "schema": schema}}
        body = {
            "model": self.name,
            "messages": messages,
            "temperature": 0,
            "max_tokens": _MAX_TOKENS,
            "response_format": form,
        }
        try:
            return Task.from_json(asyncio.run(self._post(body))["choices"][0]["message"]["content"])
        except (aiohttp.ClientError, TimeoutError):
            raise RefusedError("I didn't understand that, and the language model does not answer.") from None
        except (InputError, LookupError, TypeError, ValueError):
            raise RefusedError("I didn't understand that, and the language model's reply is no valid task.") from None

    async def _post(self, body: dict[str, Any]) -> Any:
        """To that address and no other: proxies and redirects are not followed."""
        import aiohttp

        headers = {"Authorization": f"Bearer {key}"} if (key := os.environ.get("SPATIAL_NLU_MODEL_KEY")) else {}
        async with (
            aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(_PATIENCE), raise_for_status=True) as session,
            session.post(
                f"{self.url.rstrip('/')}/chat/completions", json=body, headers=headers, allow_redirects=False
            ) as reply,
        ):
            try:
                await reply.content.readexactly(_MAX_BYTES)
            except asyncio.IncompleteReadError as whole:
                return json.loads(whole.partial)
        raise ValueError("the reply is too long")
