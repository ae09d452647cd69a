"""Passing work and messages between a node's callbacks and its worker thread."""

import _thread
import queue
import signal
import threading
import traceback
from collections.abc import Callable
from typing import Generic, TypeVar

MAX_WAITING = 16  # beyond this, a node says that it is busy

Item = TypeVar("Item")


def set_by_signals() -> threading.Event:
    """By Ctrl-C or a request to end. A handler must take no lock: it may have interrupted the lock's holder."""
    event = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: _thread.start_new_thread(event.set, ()))
    return event


class Worker(Generic[Item]):
    """Handles jobs in order on a thread of its own, so that callbacks stay free to hear a stop.

    `interrupt` sets `halt` for the job in hand, and for each that was waiting when its turn comes.
    """

    def __init__(self, handle: Callable[[Item], None], halt: threading.Event) -> None:
        self._handle, self._halt = handle, halt
        self._jobs: queue.Queue[tuple[int, Item]] = queue.Queue()
        self._interruptions = 0
        self.lock = threading.Lock()
        threading.Thread(target=self._work, daemon=True).start()

    @property
    def unfinished(self) -> int:
        return self._jobs.unfinished_tasks

    def add(self, job: Item) -> None:
        self._jobs.put((self._interruptions, job))

    def interrupt(self) -> None:
        with self.lock:
            self._interruptions += 1
            self._halt.set()

    def _work(self) -> None:
        while True:
            interruptions, job = self._jobs.get()
            with self.lock:
                if interruptions == self._interruptions:
                    self._halt.clear()
            try:
                self._handle(job)
            except Exception:  # a bug must not leave the node alive but deaf
                traceback.print_exc()
            self._jobs.task_done()
