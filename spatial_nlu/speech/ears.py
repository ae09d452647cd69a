"""A microphone's stream to instructions."""

from collections.abc import Callable, Iterator

from spatial_nlu.speech.activity import Segmenter, Stretch
from spatial_nlu.speech.audio import Samples
from spatial_nlu.speech.gate import Gate


class Ears:
    """Each stretch of speech is judged by all that held while it was spoken, not by what holds when it is read."""

    def __init__(self, words: Callable[[Samples], str], gate: Gate) -> None:
        self._words, self._gate, self._segmenter = words, gate, Segmenter()
        self._was_pressed = self._was_speaking = self._has_alarmed = False

    def hear(
        self, samples: Samples, is_pressed: bool, is_speaking: bool, is_late: bool = False
    ) -> Iterator[tuple[str, Samples]]:
        """A listener that `is_late` catches up by waiting for whole stretches."""
        if self._was_pressed != is_pressed:  # the button cuts a stretch, so that no bystander's words are joined to it
            for stretch in self._segmenter.finish():
                yield from self._judge(stretch)
        if not self._segmenter.is_in_speech:
            self._was_speaking = self._has_alarmed = False
        self._was_pressed, self._was_speaking = is_pressed, self._was_speaking or is_speaking
        for stretch in self._segmenter.hear(samples, waits=is_pressed):
            if stretch.is_whole or not is_late:
                yield from self._judge(stretch)

    def _judge(self, stretch: Stretch) -> Iterator[tuple[str, Samples]]:
        if self._has_alarmed:
            return
        text = self._words(stretch.samples)
        self._has_alarmed = self._gate.is_alarm(text, self._was_speaking)
        if (stretch.is_whole or self._has_alarmed) and (
            instruction := self._gate.admit(text, self._was_pressed, self._was_speaking)
        ):
            yield instruction, stretch.samples
