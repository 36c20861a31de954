"""Completions for bash and zsh: the cases of the two templates beside this file."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from usage import Flag, Help, Program

# By placeholder, the words that no command lists.
WORDS = {
    "KIND": ["interface", "new-dtype", "damage"],
    "LEVEL": ["error", "warning"],
    "ROLE": ["input", "output", "weight", "intermediate", "quantized"],
    "STYLE": ["onnx", "mlir"],
    "WHEN": ["auto", "always", "never"],
}
MODEL_OPERANDS = ("PATH", "MODEL", "OLD")


@dataclass(frozen=True)
class Offer:
    """What may stand in one place: `kind` is words, files, models, or outputs (a word, `=`, and a file)."""

    kind: str
    words: Iterable[str] = ()


class Offers:
    def __init__(self, program: Program) -> None:
        self.words = WORDS | {
            "NAME": program.names("targets"),
            "RULE": program.names("explain"),
            "RULE|RECIPE": program.names("explain") + program.recipes(),
            "DTYPE": program.names("dtypes"),
        }

    def for_flag(self, command: Help, flag: Flag) -> Offer:
        placeholder = re.split(r"[\[,]", flag.value or "")[0]
        by_placeholder = {
            "FILE": Offer("files"),
            "FORMAT": Offer("words", command.formats),
            "FORMAT=FILE": Offer("outputs", command.formats),
        }
        return by_placeholder.get(placeholder, Offer("words", self.words.get(placeholder, [])))

    def for_operand(self, command: Help) -> Offer:
        if command.operand in MODEL_OPERANDS:
            return Offer("models")
        return Offer("words", self.words["DTYPE" if command.name == "dtypes" else command.operand])


def filled(template: str, lines: Iterable[str]) -> str:
    before, after = (Path(__file__).parent / template).read_text().split("    # CASES\n")
    return before + "".join(f"    {line}\n" for line in lines) + after


def bash_case(pattern: str, offer: Offer) -> str:
    return f'{pattern}) kind={offer.kind} words="{" ".join(offer.words)}" ;;'


def flag_names(usage: Help) -> Offer:
    return Offer("words", [flag.name for flag in usage.flags])


def bash_cases(program: Program) -> Iterator[str]:
    offers = Offers(program)
    yield bash_case('" operand"', Offer("words", [command.name for command in program.commands]))
    yield bash_case('" flag"', flag_names(program.help))
    for command in program.commands:
        for flag in command.flags:
            if flag.value:
                pattern = " | ".join(f'"{command.name} {name} "*' for name in flag.spellings)
                yield bash_case(pattern, offers.for_flag(command, flag))
        yield bash_case(f'"{command.name} "*" flag"', flag_names(command))
        yield bash_case(f'"{command.name} "*" operand"', offers.for_operand(command))


def zsh_action(offer: Offer) -> str:
    words = " ".join(offer.words)
    return {
        "words": f"({words})" if words else " ",
        "files": "_files",
        "models": '_files -g "(#i)*.onnx(-.)"',
        "outputs": f"{{_onnx_audit_output {words}}}",
    }[offer.kind]


def zsh_text(text: str) -> str:
    """Within single quotes, in a specification for _arguments."""
    return re.sub(r"[\[\]:\\]", r"\\\g<0>", text).replace("'", "'\\''")


def zsh_flags(flags: Iterable[tuple[Flag, Offer]]) -> Iterator[str]:
    for flag, offer in flags:
        value = f":{zsh_text(flag.value)}:{zsh_action(offer)}" if flag.value else ""
        for name in flag.spellings:
            joint = ("=" if name == flag.name else "+") if flag.value else ""
            yield f"    '{'*' if flag.repeats else ''}{name}{joint}[{zsh_text(flag.help)}]{value}'"


def zsh_cases(program: Program) -> Iterator[str]:
    offers = Offers(program)
    commands = " ".join(f'{command.name}\\:"{zsh_text(command.summary)}"' for command in program.commands)
    yield '"") specifications=('
    yield from zsh_flags((flag, Offer("words")) for flag in program.help.flags)
    yield f"    ':command:(({commands}))') ;;"
    for command in program.commands:
        yield f"{command.name}) specifications=("
        yield from zsh_flags((flag, offers.for_flag(command, flag)) for flag in command.flags)
        yield f"    '*:{command.operand}:{zsh_action(offers.for_operand(command))}') ;;"


def bash_completion(program: Program) -> str:
    return filled("completion.bash", bash_cases(program))


def zsh_completion(program: Program) -> str:
    return filled("completion.zsh", zsh_cases(program))
