"""Large inputs of every shape stay under a cap on memory and time that quadratic work would pass."""

import subprocess

from support import growth
from support.case import SANITIZED, Case, capped

# Sanitizers have no cap, and look only for faults of memory as the tables grow.
SCALE = 0.1 if SANITIZED else 3
PLACEMENT = ["check", "model.onnx", "--target", "onnxruntime-qnn-2.0,onnxruntime-webgpu-1.30"]


class Growth(Case):
    def run_commands(self, make):
        self.write("model.onnx", make(self.folder, int(growth.USUAL[make] * SCALE)))
        for name, command in (growth.commands(make) | {"placement": PLACEMENT}).items():
            with self.subTest(name):
                result = self.cli(*command, stdout=subprocess.DEVNULL, preexec_fn=capped(10, 400))
                self.assertIn(result.code, growth.exit_codes(make), result.stderr)
                self.assertNotIn("out of memory", result.stderr)


for each in growth.USUAL:
    setattr(Growth, f"test_{each.__name__}", lambda self, make=each: self.run_commands(make))
