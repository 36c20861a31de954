"""The manual's examples are true, and its links lead somewhere.

In a ```console block, each line that starts with `$ ` is run by the shell, and must print the lines that follow it.
A line `...` stands for any lines. A page's commands share one folder, which holds a copy of testdata/.
"""

import re
import shutil
import subprocess

from support.case import PROGRAM, ROOT, Case, environment

PAGES = [path for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))] if path.exists()]
BLOCK = re.compile(r"^( *)```console\n(.*?)^\1```", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n", re.MULTILINE)


def examples(page):
    for indent, block in BLOCK.findall(page.read_text()):
        _, *parts = COMMAND.split(re.sub(f"(?m)^{indent}", "", block))
        yield from zip(parts[::2], parts[1::2], strict=True)


def trimmed_lines(text):
    return [line.rstrip() for line in text.strip("\n").splitlines()]


def matches(expected, actual):
    pattern = "".join(
        r"(?:.*\n)*?" if line.strip() == "..." else re.escape(line) + "\n" for line in trimmed_lines(expected)
    )
    return re.fullmatch(pattern, "".join(f"{line}\n" for line in trimmed_lines(actual)))


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


class Manual(Case):
    def run_page(self, page):
        for name in ("testdata", "targets", "examples"):
            if (ROOT / name).exists():
                shutil.copytree(ROOT / name, self.folder / name)
        (self.folder / "build").mkdir()
        (self.folder / "build/onnx-audit").symlink_to(PROGRAM)
        env = environment()
        env["PATH"] = f"{PROGRAM.parent}:{env['PATH']}"
        for command, expected in examples(page):
            with self.subTest(command):
                line = command.replace("tools/dev run", "onnx-audit")
                done = subprocess.run(
                    ["bash", "-c", f"exec 2>&1; {line}"],
                    cwd=self.folder,
                    env=env,
                    input="",
                    stdout=subprocess.PIPE,
                    encoding="utf-8",
                    timeout=120,
                    check=False,
                )
                self.assertTrue(matches(expected, done.stdout), f"it prints:\n{done.stdout}")

    def test_the_readme_has_an_example(self):
        self.assertTrue(list(examples(ROOT / "README.md")))

    def test_links_within_the_project_lead_somewhere(self):
        broken = []
        for page in PAGES:
            prose = re.sub(r"(?s)```.*?```|`[^`\n]*`", "", page.read_text())
            for target, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", prose):
                path = page.parent / target if target else page
                if not path.exists() or (anchor and anchor not in anchors(path)):
                    broken.append(f"{page.name}: {target}#{anchor}")
        self.assertEqual(broken, [])


for each in PAGES:
    if any(examples(each)):
        setattr(Manual, f"test_examples_of_{each.stem}", lambda self, page=each: self.run_page(page))
