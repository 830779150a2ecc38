"""Every command by its name. Each imports what it needs when it runs, so that `--help` is quick."""

import atexit
import gc
import io
import sys
import warnings
from typing import Annotated

import typer
from typer.core import TyperCommand

from subsumo.cli.commands import analyze, anonymize, articles, batch, corpora, entities, extract, index, ingest, serve
from subsumo.cli.console import announce_compiling, say, show, warn
from subsumo.cli.guard import App
from subsumo.cli.interrupts import is_interruption
from subsumo.cli.options import Format, FormatOption
from subsumo.errors import OptionError, SubsumoError, SubsumoWarning
from subsumo.version import __version__

_OBJECTS_BETWEEN_COLLECTIONS = 20_000

app = App(
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["--help", "-h"]},
)
app.command()(analyze.analyze)
app.command()(extract.extract)
app.command()(anonymize.anonymize)
app.command()(serve.serve)
app.command(cls=TyperCommand)(index.index)  # It must read its output, to add to it, and refuses any other kind of file.
app.command()(ingest.ingest)
app.command()(ingest.statute)
app.command()(corpora.wikipedia)
app.add_typer(articles.app, name="articles")
app.add_typer(entities.app, name="entities")
batch.app.command("extract")(extract.batch_extract)
batch.app.command("anonymize")(anonymize.batch_anonymize)
app.add_typer(batch.app, name="batch")
app.add_typer(corpora.embeddings, name="embeddings")


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"subsumo {__version__}")
        raise typer.Exit


@app.callback()
def root(
    version: Annotated[bool, typer.Option("--version", callback=_print_version, help="Show the version.")] = False,
) -> None:
    """Say which articles of the law apply to a case, and mark its legal entities, for a person to check."""


@app.command()
def models(format_: FormatOption = Format.TEXT) -> None:
    """List the bundled models."""
    from subsumo.formats.output import json_line
    from subsumo.registry.loading import bundled_manifests
    from subsumo.report.terminal import models_view

    if format_ is Format.JSON:
        sys.stdout.writelines(json_line({"name": name, **manifest}) for name, manifest in bundled_manifests().items())
    else:
        show(models_view(bundled_manifests()), sys.stdout)


def run(arguments: list[str] | None) -> None:
    """Run one command. An error that the user can put right is a line on standard error."""
    # Or start-up and exit would search all of Numba's objects for garbage, again and again.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)
    announce_compiling()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    with warnings.catch_warnings(action="always", category=SubsumoWarning):
        warnings.showwarning = lambda message, *_, **__: warn(message)
        try:
            app(arguments, prog_name="subsumo")
        except BaseException as error:
            if is_interruption(error):
                _say_notes(error)
            elif isinstance(error, SubsumoError | OSError):
                say(" ".join([f"Error: {error}", *getattr(error, "__notes__", [])]), "red")
                sys.exit(2 if isinstance(error, OptionError) else 1)
            raise


def _say_notes(error: BaseException | None) -> None:
    """Such as where the results so far are. Typer has put another exception in front of the one that has them."""
    while error is not None:
        for note in getattr(error, "__notes__", []):
            say(note)
        error = error.__context__
