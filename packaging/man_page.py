"""onnx-audit(1)."""

from collections.abc import Iterator

from usage import Flag, Help, Program

DESCRIPTION = """\
onnx-audit says whether a runtime takes the types of an ONNX model, whether the model's files are whole, how large it \
is, and what a narrower type would do to its values. It only reads: it never rewrites or runs a model, and never uses \
the network."""

TOPICS = {
    "EXIT STATUS": {
        "0": "Nothing was found that fails the run.",
        "1": "There are findings at or above --fail-on.",
        "2": "The audit could not be made: bad usage, a bad policy, an unreadable model, no model, or a failed write.",
    },
    "ENVIRONMENT": {"NO_COLOR": "If it is set, text has no colour unless --color says so."},
    "FILES": {
        ".onnx-audit.yaml": "The policy of the models in its folder and below.",
        "share/onnx-audit/policy.schema.json": "Under the prefix: a JSON Schema of policies, for editors.",
    },
}


def escaped(text: str) -> str:
    """Roff would turn these characters into typographic ones, which a shell does not take."""
    for plain, roff in [("\\", r"\e"), ("-", r"\-"), ("'", r"\(aq"), ("`", r"\(ga"), ("^", r"\(ha"), ("~", r"\(ti")]:
        text = text.replace(plain, roff)
    return rf"\&{text}" if text.startswith(".") else text


def item(term: str, text: str) -> str:
    return f".TP\n{term}\n{escaped(text)}"


def flag_item(flag: Flag) -> str:
    names = ", ".join(rf"\fB{escaped(name)}\fR" for name in flag.spellings)
    return item(rf"{names} \fI{escaped(flag.value)}\fR" if flag.value else names, flag.help)


def command_section(command: Help, common: list[Flag]) -> Iterator[str]:
    yield f".SS {escaped(command.usage)}"
    for paragraph in [f"{command.summary}.", *command.prose, f"Formats: {', '.join(command.formats)}."]:
        yield f"{escaped(paragraph)}\n.PP"
    yield ".RS 4\n.EX"
    yield from map(escaped, command.sections["Examples"])
    yield ".EE\n.RE"
    yield from (flag_item(flag) for flag in command.flags if flag not in common)


def page_lines(program: Program) -> Iterator[str]:
    summary = program.help.summary
    common = [flag for flag in program.commands[0].flags if all(flag in other.flags for other in program.commands)]
    yield f'.TH ONNX\\-AUDIT 1 "" "onnx\\-audit {program.version}" "User Commands"\n.nh\n.ad l'
    yield f".SH NAME\nonnx\\-audit \\- {escaped(summary[0].lower() + summary[1:])}"
    yield f".SH SYNOPSIS\n{escaped(program.help.usage)}\n.br\nonnx\\-audit \\-\\-help | \\-\\-version"
    yield f".SH DESCRIPTION\n{escaped(DESCRIPTION)}"
    yield ".SH OPTIONS\nEvery command takes these."
    yield from map(flag_item, common)
    yield ".SH COMMANDS"
    for command in program.commands:
        yield from command_section(command, common)
    for title, items in TOPICS.items():
        yield f".SH {title}"
        yield from (item(rf"\fB{escaped(term)}\fR", text) for term, text in items.items())


def man_page(program: Program) -> str:
    return "\n".join(page_lines(program)) + "\n"
