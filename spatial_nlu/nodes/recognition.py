"""The detector node's service for taught looks. All that needs the model is done on a thread of its own."""

import threading
from collections.abc import Callable

from spatial_nlu.nodes.base import LATCHED, CellNode
from spatial_nlu.nodes.threads import MAX_WAITING, Worker
from spatial_nlu.perception.embedders import SeparateEmbedder
from spatial_nlu.perception.eyes import Eyes
from spatial_nlu.world.errors import SpatialNluError
from spatial_nlu.world.scene import UNKNOWN
from spatial_nlu.world.showing import Impression, Inspection, KnownLooks

_PATIENCE = 3.0  # how long a scene waits for the name of an irregular object
_RETRY_PERIOD = 60.0


class Recognition:
    def __init__(self, node: CellNode, device: str, ask_for_frame: Callable[[], None]) -> None:
        self._embedder, self._log, self._ask_for_frame = SeparateEmbedder(device), node.get_logger(), ask_for_frame
        self.eyes = Eyes(self._embedder)
        self._worker = Worker(self._serve, threading.Event())
        self._has_failed, self._is_closed = False, False
        self._served = threading.Condition()
        self._answer = node.sender("impression")
        node.receive("looks", KnownLooks, self._hear_looks, LATCHED)
        node.receive("inspection", Inspection, self._hear)
        node.every(_RETRY_PERIOD, self._retry)

    def close(self) -> None:
        self._is_closed = True
        self._embedder.close()

    def keep_up(self) -> None:
        """After each frame. Blocks and bowls never wait for the model, and nothing waits for it to load."""
        if self._has_failed or not self.eyes.due():
            return
        if self._worker.unfinished < 2:
            self._worker.add(KnownLooks())
        with self._served:
            self._served.wait_for(
                lambda: self._has_failed or all(item.label != UNKNOWN for item in self.eyes.due()), _PATIENCE
            )

    def _hear_looks(self, known: KnownLooks) -> None:
        self.eyes.expect(known.looks)
        self._ask_for_frame()
        self._hear(known)

    def _hear(self, request: KnownLooks | Inspection) -> None:
        if self._worker.unfinished > MAX_WAITING:
            self._answer(Impression(id=request.id, error="I am still busy with the earlier requests to look."))
        else:
            self._worker.add(request)

    def _retry(self) -> None:
        if (self._has_failed or self.eyes.has_uninterpreted) and not self._worker.unfinished:
            self._worker.add(KnownLooks())

    def _serve(self, request: KnownLooks | Inspection) -> None:
        if self._is_closed:
            return
        try:
            reply = self._reply(request)
        except SpatialNluError as error:
            reply = Impression(id=request.id, error=str(error))
        if self._is_closed:
            return
        if isinstance(request, KnownLooks):
            self._has_failed = bool(reply.error)
            if reply.error:
                self._log.error(reply.error)
            self._ask_for_frame()  # so that the scene is published with its new labels
        with self._served:
            self._served.notify_all()
        if request.id or isinstance(request, Inspection):
            self._answer(reply)

    def _reply(self, request: KnownLooks | Inspection) -> Impression:
        """Known looks only prompt the eyes to catch up with the newest, which they were given on arrival."""
        if isinstance(request, KnownLooks):
            self.eyes.interpret()
            self.eyes.study()
            return Impression(id=request.id)
        if request.wants == "view":
            return Impression(id=request.id, view=self.eyes.view(request.object))
        return Impression(id=request.id, description=self.eyes.describe(request.object))
