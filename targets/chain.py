"""Targets that state only what differs from the one that they extend: making such a file, and resolving it.

It works on the text, so that a resolved target keeps its layout. Maps in block style merge by key and `null` removes a
key, as in any policy. A kernel whose opsets end at OPEN_END stops at the target's limit, if its domain has one, so a
release that only raises the limit need not state its kernels again. A release states its whole `refuses`, since it may
refuse less; a target of another family, as wasm is to the CPU, states only what it adds.
"""

import re
from dataclasses import dataclass, field
from pathlib import Path

OPEN_END = str(2**31 - 1)


@dataclass
class Block:
    """A key's lines; or, for a map, its first line and its keys."""

    text: str = ""
    keys: dict[str, "Block"] = field(default_factory=dict)

    def __str__(self) -> str:
        return self.text + "".join(map(str, self.keys.values()))

    def find(self, *path: str) -> "Block":
        """An empty block if there is none."""
        return self.keys.get(path[0], Block()).find(*path[1:]) if path else self


def parse(text: str, indent: str = "") -> Block:
    first, *rest = re.split(rf"(?m)^(?={indent}[\w'][^ \n]*:\s)", text)
    return Block(first, {each.split(":")[0].strip(" '"): parse(each, indent + "  ") for each in rest})


def merge(parent: Block, child: Block) -> Block:
    if not parent.keys or not child.keys:
        return child
    keys = parent.keys | {key: merge(parent.find(key), each) for key, each in child.keys.items()}
    return Block(child.text, {key: each for key, each in keys.items() if not each.text.endswith(": null\n")})


def subtract(whole: Block, parent: Block, indent: str = "") -> Block:
    if not whole.keys or not parent.keys:
        return whole
    changed = {
        key: subtract(each, parent.find(key), indent + "  ")
        for key, each in whole.keys.items()
        if each != parent.keys.get(key)
    }
    removed = {key: Block(f"{indent}{key}: null\n") for key in parent.keys if key not in whole.keys}
    return Block(whole.text, changed | removed)


def difference(whole: Block, parent: Block, parent_name: str) -> str:
    stated = subtract(whole, parent)
    return str(Block(f"{stated.text}extends: {parent_name}\n", stated.keys))


def inherited(path: Path) -> Block:
    """The file, with all that it extends."""
    target = parse(path.read_text(encoding="utf-8"))
    if extends := target.keys.pop("extends", None):
        parent_path = path.with_name(f"{extends.text.split()[1]}.yaml")
        parent, refuses = inherited(parent_path), target.find("runtime", "refuses")
        if refuses.text and parent_path.stem.rpartition("-")[0] != path.stem.rpartition("-")[0]:
            refuses.text = str(parent.find("runtime", "refuses")).replace("]\n", f", {refuses.text.partition('[')[2]}")
        target = merge(parent, target)
        for names in (target.find("limits", "opsets"), target.find("operators")):
            names.keys = dict(sorted(names.keys.items()))
    return target


def resolved(path: Path) -> str:
    """The target as a policy that stands alone."""
    target = inherited(path)
    limits = target.find("limits", "opsets").keys
    for name, entry in target.find("operators").keys.items():
        if limit := limits.get(name.rpartition(".")[0] or "ai.onnx"):
            newest = re.findall(r"(\d+)\]", limit.text)[0]
            entry.text = re.sub(rf"(opsets: \[\d+, ){OPEN_END}\]", rf"\g<1>{newest}]", entry.text)
    return str(target)
