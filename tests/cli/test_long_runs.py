"""A run that is held up, by a reader that does not read: its progress bar, and what a signal leaves behind."""

import os
import pty
import signal
import subprocess
import time
import unittest

from support.build import model_of_weights, tensor
from support.case import EMULATOR, PROGRAM, WINDOWS, Case, environment

BAR_APPEARS_AFTER_SECONDS = 1


class HeldUp(Case):
    def start(self, *options, stderr=None):
        """Returns once the program has begun a report that is far larger than a pipe holds."""
        data = model_of_weights(*(tensor(f"w{index}", "float64[1]") for index in range(500)))
        for index in range(10):
            self.write(f"models/{index}.onnx", data)
        command = [PROGRAM, "check", "--target", "mlir-tensorrt", "--format", "json", *options]
        process = subprocess.Popen(command, cwd=self.folder, env=environment(), stdout=subprocess.PIPE, stderr=stderr)
        self.enterContext(process)
        process.stdout.read(1)
        return process

    def test_a_signal_leaves_the_old_report_and_no_temporary_file(self):
        self.write("out/report.txt", "old")
        process = self.start("--output", "text=out/report.txt")
        self.assertEqual(len(list((self.folder / "out").iterdir())), 2)
        if WINDOWS:  # Ctrl-C; a process that is terminated there gets no notice
            process.send_signal(signal.SIGINT)
            process.wait(timeout=60)
        else:
            process.terminate()
            self.assertEqual(process.wait(), -signal.SIGTERM)
        self.assertEqual([path.read_text() for path in (self.folder / "out").iterdir()], ["old"])

    @unittest.skipIf(EMULATOR == "wine", "Wine's console redraws what it is given with escapes of its own")
    def test_a_terminal_gets_a_progress_bar_that_is_erased(self):
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        self.addCleanup(os.close, terminal)
        process = self.start(stderr=terminal)
        time.sleep(BAR_APPEARS_AFTER_SECONDS)
        process.communicate()
        os.write(terminal, b"end")
        shown = b""
        while not shown.endswith(b"end"):
            shown += os.read(screen, 4096)
        self.assertRegex(shown, rb"(?s)^\rchecking models \[=+ *\] +\d+%.*\r\x1b\[Kend$")
