"""What both `train` commands do around `fit`."""

from collections.abc import Callable
from contextlib import nullcontext
from pathlib import Path

import typer

from subsumo.articles import ArticleModel
from subsumo.cli.console import showing_progress
from subsumo.entities import Tagger
from subsumo.storage import folders
from subsumo.training import process_group
from subsumo.training.checkpoints import Checkpoints


def train_and_save(fit: Callable[..., ArticleModel | Tagger], output: Path, seconds: float) -> None:
    """`fit` takes the checkpoints. Under `torchrun`, only the leading process speaks, saves and returns."""
    folders.check_target(output)
    checkpoints = Checkpoints(f"{output.resolve()}.checkpoints", seconds)
    with process_group.joined() as processes, showing_progress() if processes.is_leader else nullcontext():
        model = fit(checkpoints=checkpoints)
    if not processes.is_leader:
        raise typer.Exit
    model.save(output)
    checkpoints.clear()
