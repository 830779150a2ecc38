"""Where and how PyTorch computes. It is imported on use, so that prediction never loads PyTorch."""

import torch

from subsumo.errors import OptionError
from subsumo.messages import Message


def torch_device(name: str) -> torch.device:
    if name == "auto":
        return torch.device("cuda" if torch.cuda.is_available() else "cpu")
    try:
        torch.ones(1, device=name).item()
    except (AssertionError, ImportError, RuntimeError) as error:
        raise OptionError(Message("device_unusable", name=repr(name))) from error
    return torch.device(name)


def is_faster_in_16_bits() -> bool:
    """Whether this processor multiplies matrices several times faster in 16 bits than in 32."""
    return _has("avx512_bf16")


def is_faster_in_8_bits() -> bool:
    """On any other processor, PyTorch multiplies bytes in a plain loop, 25 times as slowly as it does floats."""
    return _has("avx512_vnni")


def _has(instructions: str) -> bool:
    return hasattr(torch.cpu, "get_capabilities") and bool(torch.cpu.get_capabilities().get(instructions))


def half_precision(device: torch.device, *, wanted: bool = True) -> torch.autocast:
    """Multiply matrices in 16 bits on such a processor. Elsewhere it changes nothing."""
    return torch.autocast("cpu", enabled=wanted and device.type == "cpu" and is_faster_in_16_bits())
