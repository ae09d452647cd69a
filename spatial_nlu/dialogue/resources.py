"""What a conversation may draw on beside its grounder and its executor."""

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from spatial_nlu.dialogue.language_model import LanguageModel
from spatial_nlu.planning.common_sense.knowledge import Knowledge
from spatial_nlu.world.lessons import Lessons
from spatial_nlu.world.showing import Sight


@dataclass
class Resources:
    """By default lessons last only as long as the conversation, and no language model is asked.

    `sight` is the detector, for things that are taught by their looks.
    """

    lessons: Lessons = field(default_factory=Lessons)
    sight: Sight | None = None
    language_model: LanguageModel | None = None

    @classmethod
    def configured(cls, lessons: Lessons, model_url: str, model_name: str, locations: str) -> "Resources":
        """An empty setting means none. A bad one is reported now, and not at its first use."""
        resources = cls(lessons, None, LanguageModel(model_url, model_name) if model_url else None)
        if locations:
            resources.knowledge = Knowledge.load(Path(locations))
        return resources

    @cached_property
    def knowledge(self) -> Knowledge:
        return Knowledge.load(None)
