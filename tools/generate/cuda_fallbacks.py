"""Nodes that have a CUDA kernel, and that the provider leaves to the CPU all the same.

No registry shows them, and a probe would need a GPU. They are read from the `...NeedFallbackToCPU` functions of
core/providers/cuda/cuda_execution_provider.cc.
"""

import itertools


def _refused(condition: str, cure: str) -> str:
    return f'{{{condition}, refused: "{cure}"}}'


def _recurrent(*activations: str) -> list[str]:
    """cuDNN has only the default activations, and no clip."""
    spellings = (activations, tuple(map(str.lower, activations)))
    defaults = ", ".join(
        f"[{', '.join(names * directions)}]" for names, directions in itertools.product(spellings, (1, 2))
    )
    return [
        _refused(f"attributes: {{activations: {{not: [{defaults}]}}}}", "train it with the default activations"),
        _refused("attributes: {activation_alpha: {not: []}}", "remove activation_alpha; the defaults do not use it"),
        _refused("attributes: {activation_beta: {not: []}}", "remove activation_beta; the defaults do not use it"),
        _refused("attributes: {clip: {not: []}}", "remove clip, if no gate reaches it"),
    ]


_LAST_INDEX = _refused("attributes: {select_last_index: [1]}", "remove select_last_index, if either of a tie will do")
_RESET = "train it with linear_before_reset=1, as PyTorch does, and Keras with reset_after=True"

# The `refused` rows, by operator.
ROWS = {
    "ArgMax": [_LAST_INDEX],
    "ArgMin": [_LAST_INDEX],
    "ConvTranspose": [
        _refused("attributes: {pads: {equal_halves: false}}", "remove pads, and crop the result with Slice"),
        _refused("attributes: {auto_pad: [SAME_UPPER, SAME_LOWER]}", "remove auto_pad, and crop the result with Slice"),
    ],
    "GRU": [
        *_recurrent("Sigmoid", "Tanh"),
        _refused("attributes: {linear_before_reset: {not: [1]}}", _RESET),
        _refused("attributes: {linear_before_reset: []}", _RESET),
    ],
    "LSTM": [
        *_recurrent("Sigmoid", "Tanh", "Tanh"),
        _refused(
            "attributes: {input_forget: [1]}",
            "remove input_forget, and give the forget gate the input gate's weights and biases, negated",
        ),
        _refused("input7: [float32, float16, float64]", "leave out the peepholes if they are zero, or train without"),
    ],
    "RNN": _recurrent("Tanh"),
}
