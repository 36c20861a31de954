"""The protocol of every worker in this folder: a line of JSON on standard input is answered by one on standard output.

    {}                {"version": TEXT, "build": TEXT}    "build" changes whenever the answers may
    {"path": MODEL}   {"error": TEXT}                     empty if the runtime loads the model

An answer may have "spoiled": true, after which the worker must be started again.
"""

import json
import os
import resource
import signal
import sys
from collections.abc import Callable
from typing import TextIO

MEMORY_BYTES = 4 << 30
PROCESSOR_SECONDS = 60


def _answer_all(answers: TextIO, identity: dict[str, str], refusal: Callable[[str], str]) -> None:
    for request in map(json.loads, sys.stdin):
        signal.setitimer(signal.ITIMER_PROF, PROCESSOR_SECONDS)
        os.ftruncate(2, 0)
        answer = {"error": " ".join(refusal(request["path"]).split())} if request else identity
        print(json.dumps(answer), file=answers, flush=True)


def serve(version: str, build: str, refusal: Callable[[str], str]) -> None:
    """A child answers, and another takes over if it crashes: to fork costs far less than to load the runtime again."""
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_BYTES, MEMORY_BYTES))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    answers = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    while child := os.fork():
        if not os.waitpid(child, 0)[1]:
            return
        print(json.dumps({"error": "the runtime crashed"}), file=answers, flush=True)
    _answer_all(answers, {"version": version, "build": build}, refusal)
    os._exit(0)
