"""The page on CI shows the example files as they are, and every input of the action."""

import re
import unittest

from support.case import ROOT

PAGE = (ROOT / "docs/ci.md").read_text()


class CiPage(unittest.TestCase):
    def test_it_quotes_the_examples(self):
        for name in ("github-workflow.yml", "gitlab-ci.yml"):
            self.assertIn((ROOT / "examples" / name).read_text(), PAGE)

    def test_it_lists_the_actions_inputs(self):
        inputs = set(re.findall(r"inputs\.([\w-]+)", (ROOT / "action.yml").read_text()))
        self.assertEqual(set(re.findall(r"^\| `([\w-]+)`", PAGE.partition("## GitLab")[0], re.MULTILINE)), inputs)
