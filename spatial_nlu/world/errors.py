"""Errors whose message is written for the user."""


class SpatialNluError(Exception):
    """A fault with a known cause."""


class InputError(SpatialNluError):
    """A file, request or option is malformed."""


class ModelError(SpatialNluError):
    """A model's files are missing or damaged."""


class RefusedError(SpatialNluError):
    """The move cannot be made safely; nothing has moved."""


class NotUnderstoodError(RefusedError):
    """The words make no sense to the models that are shipped."""


class ChangedError(RefusedError):
    """The table is no longer the one that a plan was made for."""


class HoldingError(RefusedError):
    """The gripper is not free."""

    def __init__(self, name: str) -> None:
        super().__init__(f"I am holding {name}. Tell me where to put it, or say release.")


class MotionError(SpatialNluError):
    """The arm or the camera did not do what was asked."""


class ArmError(MotionError):
    """The arm or its controller failed. It stays halted until the operator says what to do."""


class CalibrationError(SpatialNluError):
    """The samples do not give a calibration that can be trusted. Any earlier one is kept."""


class StorageError(SpatialNluError):
    """A file in the user's folder cannot be read or written. It has been left as it was."""


class StoppedError(SpatialNluError):
    """The operator halted the arm."""
