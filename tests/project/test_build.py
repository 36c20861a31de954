"""The build lists its files by hand. A test that is left off would never run, and never fail."""

import unittest

from support.case import ROOT

OWN_COMMANDS = ("browser", "install", "ports")  # folders that tools/dev runs by discovery


class Lists(unittest.TestCase):
    def test_every_test_file_is_listed(self):
        listed = (ROOT / "tests/meson.build").read_text()
        found = [path for path in ROOT.glob("tests/**/test_*") if path.suffix in (".c", ".py")]
        self.assertTrue(found)
        for path in found:
            name = path.relative_to(ROOT / "tests").with_suffix("").as_posix().replace("/test_", "/")
            self.assertTrue(name.startswith(OWN_COMMANDS) or f"'{name}'" in listed, name)

    def test_every_target_is_listed(self):
        listed = (ROOT / "targets/meson.build").read_text()
        self.assertEqual([path.name for path in ROOT.glob("targets/*.yaml") if f"'{path.name}'" not in listed], [])
