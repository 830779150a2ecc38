"""The page's routes that read and change the workspace. They know a thing by its number, never by a path."""

import threading
from functools import partial
from typing import Annotated, Any, Literal

from anyio import to_thread
from fastapi import APIRouter, Query, Request
from fastapi.responses import HTMLResponse, Response

from subsumo.errors import InputError
from subsumo.messages import Message
from subsumo.records import DecidedCase
from subsumo.web.api import Name
from subsumo.web.limits import Limits
from subsumo.web.page import downloads, files
from subsumo.web.page.advice import problem
from subsumo.web.page.bodies import Body, Count, Headings, NewCases, NewPrecedents, Number, WorkBody, headings_of
from subsumo.web.page.desk import Desk
from subsumo.web.page.routes import Answers, new_cases
from subsumo.web.page.views import render
from subsumo.web.uploads import in_worker
from subsumo.workspace import learning
from subsumo.workspace.cases import PAGE
from subsumo.workspace.database import as_json
from subsumo.workspace.errors import ConflictError
from subsumo.workspace.folder import Workspace
from subsumo.workspace.precedents import prepared

PREFIX = "/api/workspace"
_JSON = "application/json"


class Search(Body):
    """It is a body, because a proxy may log a query string, and the words may be a party's name."""

    query: Name = ""
    status: Literal["", "unreviewed", "reviewed"] = ""
    article: Name = ""
    before: Count | None = None


class Change(Body):
    revision: Count
    work: WorkBody


class Choice(Body):
    base: Name
    number: Count | None


def routes(desk: Desk, workspace: Workspace, limits: Limits) -> APIRouter:
    api = APIRouter(prefix=PREFIX, include_in_schema=False)
    _case_routes(api, desk, workspace, limits)
    _library_routes(api, workspace, limits)
    _learning_routes(api, desk, workspace)

    @api.post("/export/{what}")
    def export(what: Literal["reviews", "workbook", "everything"]) -> Response:
        writers: dict[str, downloads.Write] = {
            "reviews": downloads.json_lines(workspace.training_rows()),
            "workbook": downloads.workbook(workspace.cases.all()),
            "everything": workspace.export,
        }
        return downloads.download(writers[what], workspace.folder)

    return api


def _case_routes(api: APIRouter, desk: Desk, workspace: Workspace, limits: Limits) -> None:
    cases = workspace.cases

    @api.post("/cases")
    def add(given: NewCases) -> Any:
        new, problems = new_cases(desk, given, limits)
        return {"added": [added._asdict() for added in cases.add(new)], "problems": problems}

    @api.post("/search")
    def search(wanted: Search) -> Any:
        entries = cases.page(wanted.query, wanted.status, wanted.article, wanted.before)
        tallies = {"statuses": cases.tallies("status"), "articles": cases.tallies("article")}
        return Response(as_json({"entries": entries, "has_more": len(entries) == PAGE, **tallies}), media_type=_JSON)

    @api.get("/cases/{number}")
    def get(number: Number) -> Any:
        return cases.get(number)

    @api.put("/cases/{number}")
    def save(number: Number, change: Change) -> Any:
        saved = cases.save(number, change.revision, change.work.work())
        return {"revision": saved.revision, "work": saved.work}

    @api.put("/cases/{number}/suggested")
    def suggest(number: Number, suggested: Headings) -> None:
        cases.suggest(number, headings_of(suggested))

    @api.delete("/cases/{number}")
    def delete(number: Number, revision: Annotated[Count, Query()]) -> None:
        cases.delete(number, revision)


def _library_routes(api: APIRouter, workspace: Workspace, limits: Limits) -> None:
    @api.get("/library", response_class=HTMLResponse)
    def library(skip: Annotated[Count, Query()] = 0) -> str:
        statutes, precedents = workspace.statutes.listed(), workspace.precedents
        shown, count = precedents.page(skip), len(precedents)
        return render("library.html", statutes=statutes, precedents=shown, count=count, skip=skip, size=PAGE)

    @api.post("/statutes")
    async def add_statute(request: Request, name: Name, answers: Answers) -> Any:
        read = await in_worker(partial(files.read_statute, answers), name, await request.body(), limits)
        if read.items:
            await to_thread.run_sync(workspace.statutes.add, name, read.items)
        return {"added": [{"is_new": True}] if read.items else [], "problems": read.problems}

    @api.delete("/statutes/{number}")
    def delete_statute(number: Number) -> None:
        workspace.statutes.delete(number)

    @api.post("/precedents")
    def add_precedents(given: NewPrecedents) -> Any:
        ready, problems = [], []
        for item in given.items:
            try:
                limits.check_text(item.text)
                ready.append(prepared(DecidedCase(id=item.name, **item.model_dump(exclude={"name", "file"}))))
            except InputError as error:
                problems.append(problem(item.place, error))
        return {"added": [added._asdict() for added in workspace.precedents.add(ready)], "problems": problems}

    @api.delete("/precedents/{number}")
    def delete_precedent(number: Number) -> None:
        workspace.precedents.delete(number)


def _learning_routes(api: APIRouter, desk: Desk, workspace: Workspace) -> None:
    one_at_a_time = threading.Lock()

    @api.get("/models", response_class=HTMLResponse)
    def models() -> str:
        reviewed = sum(own["cases"] for own in workspace.cases.tallies("status") if own["id"] == "reviewed")
        return render("learning.html", versions=workspace.models.versions(), reviewed=reviewed, folds=learning.FOLDS)

    @api.post("/models")
    def learn() -> None:
        if not one_at_a_time.acquire(blocking=False):
            raise ConflictError(Message("learning_already"))
        try:
            learning.learn(list(workspace.cases.all(only_reviews=True)), desk.registry.models, workspace.models)
        finally:
            one_at_a_time.release()

    @api.put("/models/chosen")
    def choose(choice: Choice) -> None:
        workspace.models.choose(choice.base, choice.number)

    @api.delete("/models/{number}")
    def delete_model(number: Number) -> None:
        workspace.models.delete(number)
