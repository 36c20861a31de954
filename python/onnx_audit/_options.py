"""Keyword arguments as the program's words, which the library reads and judges."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Union

Names = Union[str, Iterable[str]]
Dims = Mapping[str, int]
Shapes = Mapping[str, Iterable[int]]

_REPEATED = ("ignore", "dtype", "role", "name")
_SWITCHES = ("values", "verbose", "zero_points")
_BINDINGS = ("dim", "shape")
_FILES = ("policy", "baseline")


def _text(value: object) -> str:
    return ",".join(map(str, value)) if isinstance(value, Iterable) and not isinstance(value, str) else str(value)


def _values(name: str, value: Any) -> Iterator[bytes]:
    if name in _FILES:
        yield os.fsencode(value)
    elif name in _BINDINGS and isinstance(value, Mapping):
        yield from (f"{key}={_text(size)}".encode() for key, size in value.items())
    elif name in _REPEATED and isinstance(value, Iterable) and not isinstance(value, str):
        yield from (str(item).encode() for item in value)
    else:
        yield _text(value).encode()


def words(**options: object) -> list[bytes]:
    """`fail_on="warning"` is --fail-on=warning, and None is left out."""
    found = []
    for name, value in options.items():
        flag = b"--" + name.rstrip("_").replace("_", "-").encode()
        if name in _SWITCHES:
            found += [flag] if value else []
        elif value is not None:
            found += [flag + b"=" + item for item in _values(name, value)]
    return found
