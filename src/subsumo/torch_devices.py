"""Where and how PyTorch computes. It is imported on use, so that prediction never loads PyTorch."""

import torch

from subsumo.errors import OptionError


def torch_device(name: str) -> torch.device:
    if name == "auto":
        return torch.device("cuda" if torch.cuda.is_available() else "cpu")
    try:
        torch.ones(1, device=name).item()
    except (AssertionError, ImportError, RuntimeError) as error:
        raise OptionError(f"PyTorch cannot use the device {name!r} here. Try auto, cpu or cuda.") from error
    return torch.device(name)


def half_precision(device: torch.device, *, wanted: bool = True) -> torch.autocast:
    """Multiply matrices in 16 bits on a processor that is several times faster so. Elsewhere it changes nothing."""
    can_tell = device.type == "cpu" and hasattr(torch.cpu, "get_capabilities")
    is_faster = can_tell and torch.cpu.get_capabilities().get("avx512_bf16")
    return torch.autocast("cpu", enabled=wanted and bool(is_faster))
