"""Errors whose message is written for the user."""


class SpatialNluError(Exception):
    """A fault with a known cause."""


class InputError(SpatialNluError):
    """A file, request or option is malformed."""


class ModelError(SpatialNluError):
    """A model's files are missing or damaged."""


class RefusedError(SpatialNluError):
    """The move cannot be made safely; nothing has moved."""


class MotionError(SpatialNluError):
    """The arm or the camera did not do what was asked."""


class StoppedError(SpatialNluError):
    """The operator halted the arm."""
