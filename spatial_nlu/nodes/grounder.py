"""Lang-UNet inference, and nothing else."""

from pathlib import Path

from geometry_msgs.msg import Point, Pose, PoseArray
from std_msgs.msg import Header

from spatial_nlu.grounding.grounder import Grounder
from spatial_nlu.nodes.base import LATCHED, CellNode
from spatial_nlu.planning.placement import best_guess
from spatial_nlu.world.errors import InputError
from spatial_nlu.world.messages import Prediction, Request


class GrounderNode(CellNode):
    def __init__(self) -> None:
        super().__init__("grounder")
        weights = self.parameter("weights", "")
        self._grounder = Grounder(Path(weights) if weights else None, self.parameter("device", "auto"))
        self._reply = self.sender("grounding/prediction")
        self._start_end = self.create_publisher(PoseArray, "start_end", LATCHED)
        self.receive("grounding/request", Request, self._ground)

    def _ground(self, request: Request) -> None:
        try:
            prediction = self._grounder.ground(request)
        except InputError as error:
            prediction = Prediction(id=request.id, error=str(error))
        self._reply(prediction)
        if prediction.intent in ("move", "pick"):
            start = request.scene[prediction.referents[0].candidates[0]].position
            points = [start, best_guess(request.scene, prediction)] if prediction.ends else [start]
            header = Header(stamp=self.get_clock().now().to_msg(), frame_id="table")
            self._start_end.publish(
                PoseArray(header=header, poses=[Pose(position=Point(x=x, y=y, z=z)) for x, y, z in points])
            )
