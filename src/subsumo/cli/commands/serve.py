"""`subsumo serve`."""

import webbrowser
from pathlib import Path
from typing import Annotated

import typer

from subsumo.cli.console import say
from subsumo.cli.options import StatuteOption, TaggerOption
from subsumo.errors import require_extra
from subsumo.messages import Message
from subsumo.web.limits import Limits


def serve(
    host: Annotated[str, typer.Option(help="The address to listen on. Any but loopback needs a token.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free one.")] = 8000,
    model: Annotated[
        list[str] | None, typer.Option(help="A model to offer beside the bundled ones. May repeat; the first leads.")
    ] = None,
    precedents: Annotated[
        list[str] | None, typer.Option(metavar="INDEX", help="An index of decided cases to offer. May repeat.")
    ] = None,
    statute: StatuteOption = None,
    tagger: TaggerOption = None,
    token: Annotated[str | None, typer.Option(envvar="SUBSUMO_TOKEN", help="What every caller must give.")] = None,
    allow_host: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="A name by which others call this server. May repeat.")
    ] = None,
    max_upload: Annotated[int, typer.Option(min=1, metavar="MB", help="Refuse larger uploads.")] = Limits.megabytes,
    max_jobs: Annotated[int, typer.Option(min=1, max=40, help="Refuse more work at once.")] = Limits.jobs,
    open_: Annotated[bool, typer.Option("--open", help="Open the page in your browser.")] = False,
    workspace: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Keep cases, reviews, statutes and precedents in this folder.")
    ] = None,
) -> None:
    """Run the web app and its JSON API."""
    require_extra("serve", Message("task.serve"), "fastapi", "uvicorn")
    from subsumo.courts.catalogues import read_statutes
    from subsumo.web.app import check_address, create_app, run
    from subsumo.web.registry import ModelRegistry
    from subsumo.workspace.folder import Workspace

    def announce(address: str) -> None:
        storage = f"Your work is kept in {kept.folder}." if kept else "Nothing is stored; --workspace DIR keeps it."
        say(f"Subsumo is at {address} until you press Ctrl+C. {storage}")
        if open_:
            webbrowser.open(address)

    check_address(host, token, allow_host or ())
    kept = Workspace(workspace) if workspace else None
    registry = ModelRegistry(model or (), precedents or (), statute=read_statutes(statute or ()), tagger=tagger)
    limits = Limits(megabytes=max_upload, jobs=max_jobs)
    app = create_app(registry, limits, token=token, hosts=[host, *(allow_host or ())], workspace=kept)
    run(app, host, port, announce)
