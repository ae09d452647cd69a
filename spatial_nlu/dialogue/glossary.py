"""The taught words of one utterance, and what each stands for on the table as it is."""

import math
import operator
import re
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from spatial_nlu.dialogue.references import Grounder, UnknownWordError
from spatial_nlu.grounding.layout import Array
from spatial_nlu.grounding.names import as_heard
from spatial_nlu.grounding.words import forms, occurrences, split_words, words_of
from spatial_nlu.planning.shapes import SHAPES
from spatial_nlu.planning.structures import Structure
from spatial_nlu.world.goals import Goal
from spatial_nlu.world.lessons import Lesson, LessonKind
from spatial_nlu.world.messages import Prediction, Request
from spatial_nlu.world.scene import Scene, SceneObject

_SAME_SIZE, _UNMOVED = 0.006, 0.025
_USUAL_SHAPES = ("pyramid", "staircase", "tower", "square", "row")
_PLACE_SIZE = 0.06
_NO_TABLE = Scene(table=(1, 1), objects=())


class Glossary:
    """It is a grounder too: one to which each object also goes by the words in `members` that stand for it."""

    def __init__(self, grounder: Grounder, lessons: dict[str, Lesson]) -> None:
        self._grounder, self.lessons = grounder, lessons
        self.members: dict[str, list[str]] = {}
        self._answers: dict[tuple[Scene, str], Prediction] = {}

    def ground(self, request: Request) -> Prediction:
        """A request is not made twice in one turn, since each is a round trip to another node."""
        scene = self.informed(request.scene, request.text)
        key = scene, request.model_dump_json(exclude={"scene"})
        if (answer := self._answers.get(key)) is None:
            answer = self._answers[key] = self._grounder.ground(request.model_copy(update={"scene": scene}))
        return answer

    def informed(self, scene: Scene, text: str = "") -> Scene:
        """With the labels by which the objects go in that text."""
        objects = [as_heard(item, text) for item in scene.objects]
        if not self.members:
            return scene if all(map(operator.is_, objects, scene.objects)) else scene.with_objects(objects)

        def label(item: SceneObject) -> str:
            return " ".join([*(word for word, ids in self.members.items() if item.id in ids), item.label])[-100:]

        return scene.with_objects([item.model_copy(update={"label": label(item)}) for item in objects])

    def used_in(self, text: str) -> list[Lesson]:
        words = split_words(text) if self.lessons else []
        said = {form for word in words for form in (*forms(word.text), word.text.removesuffix("s"))}
        likely = (lesson for lesson in self.lessons.values() if said.issuperset(words_of(lesson.word)))
        return [lesson for lesson in likely if occurrences(lesson.word, words)]

    def missing(self, text: str, scene: Scene) -> str | None:
        """A taught word in it that stands for nothing on the table. The grounder would only guess at it."""
        things = [lesson.word for lesson in self.used_in(text) if lesson.kind in ("name", "kind", "look")]
        labels = [split_words(item.label) for item in self.informed(scene).objects] if things else []
        return next((word for word in things if not any(occurrences(word, label) for label in labels)), None)

    def with_articles(self, text: str) -> str:
        """The models know "the bob" better than "Bob"."""
        for name in (lesson.word for lesson in self.used_in(text) if lesson.kind == "name"):
            text = re.sub(rf"\b(?:(?:the|my|our) )?({re.escape(name)})\b", r"the \1", text, flags=re.IGNORECASE)
        return text

    def hear(self, text: str, scene: Scene) -> Prediction:
        """What kind of utterance it is, and the task in it."""
        taught = {lesson.word: lesson.kind for lesson in self.used_in(text) if lesson.kind != "arrangement"}
        return self.ground(
            Request.parse({"scene": scene, "text": text, "wants": "act", "taught": taught}, "Instruction")
        )

    def goals(self, text: str, scene: Scene) -> list[Goal]:
        task = self.hear(text, scene).task
        return task.goals if task else []

    def as_things(self, words: str, scene: Scene) -> Goal:
        """A noun phrase, read in a sentence. A place in it is where the things are."""
        goal, *rest = self.goals(f"put {words} away", scene)
        if goal.place and len(goal.things) == 1 and goal.things[0].place is None:
            goal = goal.model_copy(
                update={
                    "things": [goal.things[0].model_copy(update={"words": words, "place": goal.place})],
                    "place": None,
                }
            )
        is_whole = not rest and goal.place is None
        return goal.model_copy(
            update={"unread": [one for one in goal.unread if one != "away"] if is_whole else words.split()}
        )

    def meanings(self, phrases: Sequence[str]) -> Array:
        request = Request(scene=_NO_TABLE, text="meanings", wants="meanings", phrases=list(phrases))
        return np.array(self.ground(request).meanings, np.float32)

    def lesson(self, words: str, *kinds: LessonKind) -> Lesson | None:
        """The one whose word is all of these, but for an article or a plural."""
        length = len(split_words(re.sub(r"^(?:the|an?|my|our) ", "", words)))
        found = (one for one in self.used_in(words) if len(words_of(one.word)) >= length)
        return next((lesson for lesson in found if lesson.kind in kinds or not kinds), None)

    def knows(self, shape: str) -> bool:
        return self.lesson(shape, "structure") is not None

    def structure(self, shape: str, scene: Scene) -> Structure:
        lesson = self.lesson(shape, "structure")
        return _taught(lesson.word, *map(tuple, lesson.examples)) if lesson else _built_in(shape, scene.flat)

    def structures(self, shape: str, scene: Scene) -> dict[str, Structure]:
        """The one of that name; or, with no name, every one that may be meant, the last taught first."""
        if shape and not self.knows(shape) and shape not in SHAPES:
            raise UnknownWordError(shape, "structure")
        taught = [lesson.word for lesson in reversed(self.lessons.values()) if lesson.kind == "structure"]
        return {name: self.structure(name, scene) for name in ([shape] if shape else [*taught, *_USUAL_SHAPES])}

    def instances(self, shape: str, scene: Scene) -> list[list[SceneObject]]:
        """The parts of the taught structure of that name, if it stands on the table."""
        match = self.structure(shape, scene).recognise(scene) if self.knows(shape) else None
        return [list(match.parts)] if match and len(match.parts) > 1 else []

    def place(self, words: str, scene: Scene) -> SceneObject | None:
        """A taught place, as an object that is not in the scene."""
        lesson = self.lesson(words, "place")
        if lesson is None or lesson.spot is None:
            return None
        size = (_PLACE_SIZE, _PLACE_SIZE, 0.01)
        return SceneObject(
            id=f"({lesson.key})"[:100],
            label=f"the {lesson.word}"[:100],
            position=(*lesson.spot, scene.floor - 0.005),
            size=size,
        )


_built_in = lru_cache(Structure.of_shape)


@lru_cache(64)
def _taught(word: str, *examples: tuple[SceneObject, ...]) -> Structure:
    return Structure.of(word, examples)


def bearers(lesson: Lesson, scene: Scene) -> list[SceneObject]:
    """The object with a name; or, where it can no longer be told from its doubles, all of them."""
    then = lesson.examples[0][0]
    alike = [
        item
        for item in scene.objects
        if (item.label, item.color, item.shape) == (then.label, then.color, then.shape)
        and math.dist(sorted(item.size), sorted(then.size)) < _SAME_SIZE
    ]
    unmoved = [item for item in alike if math.dist(item.position, then.position) < _UNMOVED]
    return [item for item in alike if item.id == then.id] or unmoved or alike
