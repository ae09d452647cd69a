"""What the commander and the detector say to each other about things that are taught by their looks."""

from collections.abc import Sequence
from typing import Annotated, Literal, Protocol

from pydantic import Field

from spatial_nlu.world.lessons import MAX_LESSONS, Embedding, Lesson
from spatial_nlu.world.messages import Message


class Sight(Protocol):
    """Each method may raise a SpatialNluError whose message is for the operator."""

    def know(self, looks: Sequence[Lesson]) -> None:
        """These replace every earlier look. Lessons of other kinds are ignored."""

    def view(self, object_id: str) -> list[float]:
        """The embedding of that object of the latest scene, for a lesson's `views`."""

    def describe(self, object_id: str) -> str:
        """What sets it apart from the others in the latest scene, as a noun phrase."""


class KnownLooks(Message):
    """Every lesson of the kind `look`. With an `id`, it is answered once the scene's labels follow it."""

    looks: Annotated[list[Lesson], Field(max_length=MAX_LESSONS)] = []


class Inspection(Message):
    """A request about the `object` with this id in the detector's latest scene."""

    object: str
    wants: Literal["view", "description"]


class Impression(Message):
    """The reply to an inspection, or to known looks."""

    view: Embedding | None = None
    description: str = ""
    error: str = ""
