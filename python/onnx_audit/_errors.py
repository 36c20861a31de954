"""The library's status codes as exceptions, and its warnings."""

from __future__ import annotations


class Error(Exception):
    """The model could not be audited. A model that fails its check is a report, and no error."""


class ArgumentError(Error, ValueError):
    """An option is wrong, or does not fit the model."""


class FileError(Error, OSError):
    """A file could not be opened or read."""


class ModelError(Error):
    """These bytes are not a whole ONNX model."""


class PolicyError(Error):
    """A policy or a baseline has a fault, or there is no such target."""


class AuditWarning(UserWarning):
    """What the program prints as a warning on standard error."""


# By oxa_status. Any other is a plain Error.
BY_STATUS: dict[int, type[Exception]] = {1: MemoryError, 2: ArgumentError, 3: FileError, 4: ModelError, 5: PolicyError}
