"""Keyword arguments as the program's words, which the library reads and judges."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping
from typing import Union

Names = Union[str, Iterable[str]]
Dims = Mapping[str, int]
Shapes = Mapping[str, Iterable[int]]

_REPEATED = ("ignore", "dtype", "role", "name")
_FILES = ("policy", "baseline")


def _text(value: object) -> str:
    return ",".join(map(str, value)) if isinstance(value, Iterable) and not isinstance(value, str) else str(value)


def _values(name: str, value: object) -> Iterator[bytes]:
    if name in _FILES and isinstance(value, (str, bytes, os.PathLike)):
        yield os.fsencode(value)
    elif isinstance(value, Mapping):
        yield from (f"{key}={_text(size)}".encode() for key, size in value.items())
    elif name in _REPEATED and isinstance(value, Iterable) and not isinstance(value, str):
        yield from (str(item).encode() for item in value)
    else:
        yield _text(value).encode()


def words(**options: object) -> list[bytes]:
    """`fail_on="warning"` is --fail-on=warning, True is a switch, and None and False are left out."""
    found = []
    for name, value in options.items():
        flag = b"--" + name.rstrip("_").replace("_", "-").encode()
        if value is True:
            found.append(flag)
        elif value is not None and value is not False:
            found += [flag + b"=" + item for item in _values(name, value)]
    return found
