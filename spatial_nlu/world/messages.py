"""What the nodes say to each other, and to the operator. Each travels as JSON."""

from typing import Annotated, Literal, get_args

from pydantic import AfterValidator, Field

from spatial_nlu.world.acts import Act
from spatial_nlu.world.calibration import Calibration
from spatial_nlu.world.goals import Task
from spatial_nlu.world.records import Record
from spatial_nlu.world.scene import Point, Scene, SceneObject

MAX_TEXT = 1000
MAX_MOVES = 1000
MAX_PAUSE = 600
MARKER_POSES = 20


def check_text(text: str) -> str:
    if not text.strip():
        raise ValueError("the instruction is empty")
    if len(text) > MAX_TEXT:
        raise ValueError(f"the instruction has {len(text)} characters; the limit is {MAX_TEXT}")
    return text


Text = Annotated[str, AfterValidator(check_text)]
Pause = Annotated[float, Field(ge=0, le=MAX_PAUSE)]
Role = Literal["source", "anchor", "second"]  # the moved object, and up to two that the place is relative to
ROLES: tuple[Role, ...] = get_args(Role)
Status = Literal["done", "asked", "answered", "refused", "stopped", "failed"]
Control = Literal["stop", "resume", "home", "release", "put_down", "enable", "disable", "faster", "slower"]
HALTING = ("stop", "disable")  # these act at once, ahead of whatever is waiting


class Message(Record):
    """A reply carries the `id` of its request."""

    version: Literal[1] = 1
    id: str = ""


class Request(Message):
    """Words to ground in a scene; or, if it `wants` the act, to say what kind of utterance they are.

    `only` limits a role to the objects that the conversation has left open, and `fixed` gives it to one, whatever the
    words say. `taught` has the kind of lesson behind each taught word. The `meanings` are those of the `phrases`.
    """

    scene: Scene
    text: Text
    only: dict[Role, list[str]] = {}
    fixed: dict[Role, str] = {}
    wants: Literal["move", "act", "meanings"] = "move"
    taught: dict[str, str] = {}
    phrases: Annotated[list[str], Field(max_length=4000)] = []


class Referent(Record):
    """What a noun phrase may mean, likeliest first."""

    role: Role
    words: str
    candidates: list[str]
    chances: list[float] = []
    exists: float  # that any object fits the words
    is_named: bool = True  # by a label or a colour, not only as "the big one"
    is_clear: bool = True  # there is no doubt about which words name it
    is_source: bool = False  # an anchor's words fit only the object being moved


class Prediction(Message):
    """The grounder's reading of a request. Every one of `ends` (x, y) would satisfy the words."""

    intent: str = "other"
    referents: list[Referent] = []
    ends: list[tuple[float, float]] = []
    raised: bool = False  # the end is on or in something
    latitude: float = 0.0  # how far from its end the object may go, to find room
    confidence: float = 0.0
    frame: str = ""  # what the place is relative to
    places: list[tuple[float, float, float]] = []  # x, y and the belief in each
    act: Act | None = None
    task: Task | None = None
    meanings: list[list[float]] = []
    error: str = ""

    @property
    def roles(self) -> dict[Role, str]:
        """The likeliest object in each."""
        return {referent.role: referent.candidates[0] for referent in self.referents}


class Move(Record):
    """Take an object to the first of `ends` that the arm can serve; with none, pick it up and hold it.

    It is turned to `yaw`, or to any that gives the same outline. The arm first waits for `pause` seconds.
    """

    object: str
    ends: list[Point]
    yaw: float | None = None
    pause: Pause = 0.0

    def made_in(self, scene: Scene) -> Scene:
        return scene.replacing(scene[self.object].at(self.ends[0], self.yaw)) if self.ends else scene


class Plan(Message):
    """Moves to make in order on the table as in `scene`, or else a `control` word.

    After the last move it waits for `pause` seconds. A rehearsal checks and times the moves, and makes none.
    `look` asks only for the table and the gripper's state, and `feel` for the arm's alone. Calibrating takes the arm
    through each `marker_pose`, of which 0 is home, and ends with a `calibration` for the executor to keep.
    """

    moves: Annotated[list[Move], Field(max_length=MAX_MOVES)] = []
    pause: Pause = 0.0
    is_rehearsal: bool = False
    scene: Scene | None = None
    control: Control | Literal["look", "feel"] | None = None
    marker_pose: Annotated[int, Field(ge=0, le=MARKER_POSES)] | None = None
    calibration: Calibration | None = None


class Outcome(Message):
    """How a plan ended. `held` is in the gripper, and has the pose from which it was picked.

    A rehearsal gives the `seconds` of each move that it could make, and the outline of the arm's `reach`.
    """

    status: Status
    message: str
    moves: list[str] = []
    scene: Scene | None = None
    held: SceneObject | None = None
    held_at: Point | None = None
    is_halted: bool = False
    has_changed: bool = False  # it was given up because the table is no longer as the plan has it
    disturbed: list[str] = []  # other objects that did not stay put during the moves
    seconds: list[float] = []
    reach: list[tuple[float, float]] = []
    tool: list[list[float]] | None = None  # the tip's 4x4 pose in the frame of the arm's base

    @property
    def whole_scene(self) -> Scene | None:
        """The camera cannot see what is in the gripper: it counts as being where it was picked up."""
        scene, held = self.scene, self.held
        if scene is None or held is None:
            return scene
        return scene.replacing(held) if scene.find(held.id) else scene.with_objects([*scene.objects, held])


class Look(Message):
    """It carries a real cell's calibration, so that it is never answered under another."""

    calibration: Calibration | None = None


class Sighting(Message):
    """The table in a frame taken after the look with this id was asked for."""

    scene: Scene | None = None
    error: str = ""


class Grip(Record):
    """A grasp that is being made or held, with the object and the tool as they stood when it was taken."""

    item: SceneObject
    tool: Point
    yaw: float
    opening: float
    width: float


class ArmState(Message):
    """The executor's heartbeat. Its `id` is new each time the executor starts."""

    is_busy: bool = False
    is_moving: bool = False
    is_enabled: bool = False
    is_calibrated: bool = False
    is_halted: bool = False
    speed: float = 0.0
    grip: Grip | None = None
    notice: str = ""
    step: str = ""  # what the arm is doing
    moves_left: int = 0


class Pose(Record):
    id: str
    position: tuple[float, float, float]
    yaw: float


class Utterance(Message):
    """An instruction with an id. One that arrives twice is heard once."""

    text: str


class Receipt(Message):
    """The commander has taken the utterance with this id."""

    is_answered: bool = False


class Reminder(Utterance):
    """One that was said `age` seconds ago, and has no answer yet. If it `is_void`, it must not be carried out.

    `listeners` is the number of subscriptions to `result`, which a new commander takes a while to find.
    """

    age: float
    is_void: bool
    listeners: int


class Heard(Message):
    """What the speech node made of a recording or a stretch of speech. No `text` means no instruction."""

    text: str = ""
    error: str = ""


class Step(Record):
    """A line of a plan's timeline, in seconds from its start."""

    words: str
    start: float
    end: float


class Proposal(Message):
    """Moves that are about to be made or asked about, and the beliefs behind the last of them."""

    scene: Scene
    moves: list[Move]
    prediction: Prediction | None = None
    steps: list[Step] = []


class Turn(Message):
    """The reply to one utterance. `highlights` are the objects that its question or answer is about."""

    text: str
    status: Status
    message: str
    moves: list[str] = Field(default_factory=list)
    objects: list[Pose] = Field(default_factory=list)
    highlights: list[str] = Field(default_factory=list)


class Correction(Record):
    """What a command turned out to mean, in the form that `train --extra` reads."""

    scene: Scene
    text: str
    object: str
    end: Point | None = None


class Entry(Record):
    """The record of one turn: the table `before` it, what it was taken for, the plan, and the outcome `after`."""

    version: Literal[1] = 1
    time: str = ""
    turn: Turn
    points: list[Point] = []
    confirms: bool = False
    before: Outcome | None = None
    act: Act | None = None
    plan: Plan | None = None
    after: Outcome
    correction: Correction | None = None


def poses_of(scene: Scene) -> list[Pose]:
    return [Pose(id=item.id, position=item.position, yaw=item.yaw) for item in scene.objects]
