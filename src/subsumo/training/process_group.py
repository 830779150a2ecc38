"""The processes that `torchrun` starts. Outside `joined` there is one, and PyTorch is not imported."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta

import numpy as np
import safetensors.numpy

from subsumo._core.compute import Arrays, Ints
from subsumo.errors import ClusterError
from subsumo.messages import Message

# The other processes wait while the leader trains the linear scorers, which may take hours. This only has to be longer.
_TIMEOUT = timedelta(days=7)


@dataclass(frozen=True)
class ProcessGroup:
    """`number` is this process's rank, `count` the world size, and `neighbours` how many run on this machine."""

    number: int = 0
    count: int = 1
    neighbours: int = 1

    @property
    def is_leader(self) -> bool:
        return self.number == 0

    def own(self, batch: Ints) -> Ints:
        """This process's rows of a batch.

        If the batch has too few, it gets the first row with a `weight` of 0, since every process must take the step.
        """
        return batch[self.number :: self.count] if self.number < len(batch) else batch[:1]

    def weight(self, batch: Ints, share: float) -> float:
        """The factor on this process's mean loss, so that the mean over processes is the whole batch's mean loss.

        `share` is the fraction of the batch that this process has.
        """
        return self.count * share * (self.number < len(batch))

    def from_leader(self, compute: Callable[[], Arrays]) -> Arrays:
        """What the leader computes, in every process. It travels as safetensors, not as a pickle."""
        if self.count == 1:
            return compute()
        import torch
        from torch import distributed

        packed = bytearray()
        try:
            if self.is_leader:
                packed += packed_arrays(compute())
        finally:
            distributed.broadcast(size := torch.tensor([len(packed)]), 0)
        if not size:
            raise ClusterError(Message("leader_stopped"))
        packed = packed or bytearray(int(size))
        distributed.broadcast(torch.frombuffer(packed, dtype=torch.uint8), 0)
        return safetensors.numpy.load(bytes(packed))


def packed_arrays(arrays: Arrays) -> bytes:
    return safetensors.numpy.save({name: np.asarray(array, order="C") for name, array in arrays.items()})


_current = ProcessGroup()


def current() -> ProcessGroup:
    return _current


@contextmanager
def joined() -> Iterator[ProcessGroup]:
    """Within the block, the processes of a `torchrun` train one model together. Each must make the same calls."""
    global _current
    if "LOCAL_RANK" not in os.environ or int(os.environ.get("WORLD_SIZE", "1")) == 1:
        yield _current
        return
    import torch
    from torch import distributed

    neighbours = int(os.environ.get("LOCAL_WORLD_SIZE", "1"))
    if torch.cuda.is_available():
        torch.cuda.set_device(int(os.environ["LOCAL_RANK"]) % torch.cuda.device_count())
    # NCCL refuses two processes on one GPU.
    with_gpus = torch.cuda.device_count() >= neighbours and distributed.is_nccl_available()
    distributed.init_process_group("cpu:gloo,cuda:nccl" if with_gpus else "gloo", timeout=_TIMEOUT)
    _current = ProcessGroup(distributed.get_rank(), distributed.get_world_size(), neighbours)
    try:
        yield _current
    finally:
        _current = ProcessGroup()
        distributed.destroy_process_group()
