"""Compare `size --target onnxruntime-cpu` with the memory that ONNX Runtime takes: `check_memory.py [WORD...]`.

Real memory is the growth of a fresh process's peak resident size over loading and one run, with one thread, the default
optimiser and no arena. Words choose the models whose names hold one.
"""

import json
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

import onnx

import memory_models
from common import program
from common.feeds import fed_inputs
from common.machine import scratch_folder
from common.tally import Tally

LOWEST, HIGHEST = 1 / 2.5, 1.1
MIB = 2**20

# It imports no more than it must, so that nothing before the run sets the peak.
WORKER = """
import json, re, sys
import numpy, onnxruntime

def status(key):
    return 1024 * int(re.search(key + r":\\s+(\\d+)", open("/proc/self/status").read())[1])

options = onnxruntime.SessionOptions()
options.intra_op_num_threads = options.inter_op_num_threads = 1
options.enable_cpu_mem_arena = False
options.log_severity_level = 3
before = status("VmRSS")
session = onnxruntime.InferenceSession(sys.argv[1], options, providers=["CPUExecutionProvider"])
session.run(None, {name: numpy.ones(shape, dtype) for name, dtype, shape in json.loads(sys.argv[2])})
print(status("VmHWM") - before)
"""


def real_bytes(path: Path, dims: dict[str, int]) -> int:
    inputs = [
        (
            each.name,
            onnx.helper.tensor_dtype_to_np_dtype(each.type.tensor_type.elem_type).name,
            [dims[dim.dim_param] if dim.dim_param else dim.dim_value for dim in each.type.tensor_type.shape.dim],
        )
        for each in fed_inputs(onnx.load(path, load_external_data=False))
    ]
    command = [sys.executable, "-c", WORKER, str(path), json.dumps(inputs)]
    return int(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)


def compare(tally: Tally, name: str, make: Callable[[Path], None], dims: dict[str, int]) -> None:
    with scratch_folder() as folder:
        path = Path(folder, "model.onnx")
        make(path)
        bindings = [f"--dim={dim}={size}" for dim, size in dims.items()]
        entry = program.entry("size", path, "--target", "onnxruntime-cpu-1.26", *bindings)
        real = real_bytes(path, dims)
    floor = entry["weights"]["bytes"] + entry["activations"]["peak_bytes"]
    estimate = entry["memory"]["total_bytes"]
    print(
        f"{name}: weights {entry['weights']['bytes'] / MIB:,.0f} MiB, floor {floor / MIB:,.0f}, "
        f"estimate {estimate / MIB:,.0f}, real {real / MIB:,.0f}, ratio {estimate / real:.2f}",
        flush=True,
    )
    tally.expect(LOWEST <= estimate / real <= HIGHEST, f"{name}: the estimate is {estimate / real:.2f} of the real")


def main() -> int:
    tally = Tally()
    for name, make, dims in memory_models.CASES:
        if len(sys.argv) == 1 or any(word in name for word in sys.argv[1:]):
            compare(tally, name, make, dims)
    return tally.finish()


if __name__ == "__main__":
    sys.exit(main())
