"""A microphone or recordings to instructions, and replies to a loudspeaker."""

import contextlib
import io
import queue
import threading
import time
import uuid
from pathlib import Path
from typing import Any

import soundfile
import soxr
from std_msgs.msg import Bool, String, UInt8MultiArray

from spatial_nlu.nodes.base import LATCHED, QUEUED, CellNode
from spatial_nlu.nodes.threads import Worker
from spatial_nlu.speech.audio import RATE, Samples, read_audio
from spatial_nlu.speech.ears import Ears
from spatial_nlu.speech.gate import Gate
from spatial_nlu.speech.whisper import Transcriber
from spatial_nlu.world.errors import InputError, SpatialNluError
from spatial_nlu.world.messages import Heard, Turn
from spatial_nlu.world.scene import Scene
from spatial_nlu.world.storage import home, write_whole

_MAX_SECONDS = 60
_MAX_WAITING = 8
_ECHO_TAIL = 0.3


def _sound_system() -> Any:
    try:
        import sounddevice
    except OSError:
        raise InputError("A microphone or a loudspeaker needs PortAudio: install libportaudio2.") from None
    return sounddevice


class SpeechNode(CellNode):
    def __init__(self) -> None:
        super().__init__("speech")
        self._transcriber, self._gate = (
            Transcriber(self.parameter("device", "auto")),
            Gate(self.parameter("wake_word", "")),
        )
        self._keeps_audio, self._microphone = self.parameter("keep_audio", False), self.parameter("microphone", "")
        self._is_pressed, self._speaking_until = False, 0.0
        self._recordings: Worker[str | bytes] = Worker(self._hear_recording, threading.Event())
        self._replies = self._start_voice() if self.parameter("speak", False) else None
        self._instructions, self._tell = (
            self.create_publisher(String, "instruction", QUEUED),
            self.sender("speech/heard"),
        )
        self.create_subscription(String, "speech/file", lambda message: self._queue(message.data), QUEUED)
        self.create_subscription(
            UInt8MultiArray, "speech/audio", lambda message: self._queue(bytes(message.data)), QUEUED
        )
        self.create_subscription(Bool, "speech/talk", self._press, QUEUED)
        self.receive("scene", Scene, lambda scene: self._transcriber.prime(scene.names), LATCHED)
        self.receive("result", Turn, self._hear_reply)

    def run(self, ending: threading.Event) -> None:
        with self._listening() if self._microphone else contextlib.nullcontext():
            super().run(ending)

    def _listening(self) -> Any:
        sound, blocks = _sound_system(), queue.SimpleQueue[tuple[Samples, bool, bool]]()

        def collect(samples: Any, *_: object) -> None:
            blocks.put((samples[:, 0].copy(), self._is_pressed, time.monotonic() < self._speaking_until))

        try:
            device = None if self._microphone == "default" else self._microphone
            stream = sound.InputStream(device=device, channels=1, dtype="float32", blocksize=2048, callback=collect)
        except (sound.PortAudioError, ValueError) as error:
            raise InputError(f"The microphone {self._microphone!r} cannot be opened: {error}") from None

        def listen() -> None:
            ears = Ears(self._transcriber.words, self._gate)
            resampler = soxr.ResampleStream(stream.samplerate, RATE, 1)
            while True:
                samples, is_pressed, is_speaking = blocks.get()
                for instruction, speech in ears.hear(
                    resampler.resample_chunk(samples), is_pressed, is_speaking, blocks.qsize() > 20
                ):
                    self._send(instruction, speech)

        threading.Thread(target=listen, daemon=True).start()
        return stream

    def _start_voice(self) -> Worker[str]:
        sound = _sound_system()
        try:
            from spatial_nlu.speech.voice import Voice
        except ModuleNotFoundError:
            raise InputError("Speaking needs Piper: install spatial_nlu[voice].") from None
        voice = Voice()

        def speak(reply: str) -> None:
            samples = voice.say(reply)
            self._speaking_until = time.monotonic() + len(samples) / voice.rate + 1
            try:
                sound.play(samples, voice.rate, blocking=True)
            except sound.PortAudioError as error:
                self.get_logger().error(f"The loudspeaker cannot be used: {error}")
            self._speaking_until = time.monotonic() + _ECHO_TAIL

        return Worker(speak, threading.Event())

    def _press(self, message: Bool) -> None:
        self._is_pressed = message.data
        if message.data and self._replies:  # the operator has the floor
            _sound_system().stop()
            self._speaking_until = 0.0

    def _hear_reply(self, turn: Turn) -> None:
        self._gate.robot_said(turn.message)
        if self._replies and self._replies.unfinished < 2:
            self._replies.add(turn.message)

    def _queue(self, recording: str | bytes) -> None:
        if self._recordings.unfinished < _MAX_WAITING:
            self._recordings.add(recording)
        else:
            self._tell(Heard(error=f"I am busy: {_MAX_WAITING} recordings are waiting."))

    def _hear_recording(self, recording: str | bytes) -> None:
        source, name = (Path(recording), "") if isinstance(recording, str) else (io.BytesIO(recording), "The recording")
        try:
            samples = read_audio(source, name, _MAX_SECONDS)
        except InputError as error:
            return self._tell(Heard(error=str(error)))
        self._send(self._gate.admit(self._transcriber.transcribe(samples), is_addressed=True) or "", samples)

    def _send(self, instruction: str, speech: Samples) -> None:
        if instruction:
            self._instructions.publish(String(data=instruction))
        self._tell(Heard(text=instruction))
        if instruction and self._keeps_audio:
            soundfile.write(encoded := io.BytesIO(), speech, RATE, format="FLAC")
            try:
                write_whole(
                    home("audio", f"{time.strftime('%Y%m%d-%H%M%S')}-{uuid.uuid4().hex[:4]}.flac"), encoded.getvalue()
                )
            except SpatialNluError as error:
                self.get_logger().error(str(error))
