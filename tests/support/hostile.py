"""Names that would break out of some report format, were they not escaped."""

import re

from .build import Name, model_of_weights, tensor
from .case import WINDOWS

HOSTILE_NAMES: list[Name] = [
    "</failure><testcase name='x'/>&amp;]]>",
    "<script>alert(1)</script><!--",
    'a"b\\c,d',
    "x\n::error::forged\r::stop-commands::x",
    "::warning::forged",
    "##[error]forged",
    "##vso[task.complete result=Succeeded;] ##teamcity[buildStatus status='SUCCESS']",
    "[[ATTACHMENT|/a/file]] [[[ATTACHMENT|x]]",
    "100%0A%25",
    "[link](https://example.com) ![image](x) {0}",
    "www.example.com https://example.com a@example.com",
    "@someone #1 :smile: $x$",
    "a | b `c` **d** _e_ ~~f~~\n# g",
    "=1+1",
    "\x1b[31m\u202e\ufffe",
    b"nul\x00\xff\xed\xa0\x80",
]


def file_name(text: str) -> str:
    """Without the characters that this system forbids in one."""
    return re.sub('[:?<>"|]', "", text) if WINDOWS else text


HOSTILE_PATH = file_name("a b/c,d:e%41#f?é<g>&'\"|[h](i).onnx")


def model_named(*names: Name) -> bytes:
    """A uint16 weight for each name, which the target rlx refuses."""
    return model_of_weights(*(tensor(name, "uint16[1]") for name in names))
