"""What both `train` commands do around `fit`."""

from collections.abc import Callable, Iterable
from contextlib import nullcontext
from pathlib import Path

import typer

from subsumo.articles import ArticleModel
from subsumo.cli.console import say, showing_progress
from subsumo.entities import Tagger
from subsumo.errors import OptionError
from subsumo.messages import Message, counted
from subsumo.records import Article, Case
from subsumo.registry.loading import load_article_model
from subsumo.storage import folders
from subsumo.training import process_group
from subsumo.training.checkpoints import Checkpoints

# The other options of `articles train` are settings of a training from the start.
_FOR_ADAPTING = {"cases", "output", "catalogue", "base", "input_format", "encoding"}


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


def adapt_and_save(
    context: typer.Context, base: str, cases: Iterable[Case], catalogue: Iterable[Article], output: Path
) -> None:
    """`articles train --from`."""
    for option in context.command.params:
        name = option.name or ""
        is_given = (context.params[name] or None) != (option.default or None)
        if is_given and name not in _FOR_ADAPTING and not name.endswith("_column"):
            raise OptionError(Message("not_with_from", option=option.opts[0]))
    folders.check_target(output)
    model, cases = load_article_model(base), list(cases)
    with showing_progress():
        adapted = model.adapted(cases, catalogue=catalogue)
    adapted.save(output, notes=f"## Data\n\nAdapted from `{Path(base).name}`, whose card gives its data and limits.\n")
    added = adapted.classes_[len(model.classes_) :]
    count = adapted.training_["corrections"] - model.training_.get("corrections", 0)
    new = f" New articles: {', '.join(added)}." if added else ""
    say(f"Saved {output}, adapted to {counted(count, 'case')}.{new}")
