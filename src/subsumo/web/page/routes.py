"""The page's routes that store nothing. They may change from release to release, so /openapi.json leaves them out."""

from dataclasses import replace
from functools import partial
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, Request
from fastapi.responses import HTMLResponse, Response

from subsumo.errors import InputError
from subsumo.extraction import extract
from subsumo.report.answer import Reviewed
from subsumo.report.html import analysis_report
from subsumo.web.api import Name
from subsumo.web.limits import Limits
from subsumo.web.page import copies, downloads, files
from subsumo.web.page.advice import Problem, problem
from subsumo.web.page.bodies import CaseBody, Narrowed, NewCases, Opening, Typed
from subsumo.web.page.desk import Desk, shown_in, suggested_in
from subsumo.web.page.similar import similar_to, whole
from subsumo.web.page.views import render
from subsumo.web.uploads import in_worker
from subsumo.workspace.cases import KeptCase
from subsumo.workspace.work import Heading, Work

PREFIX = "/api/page"


def _answers(column: Name | None = None, encoding: Name | None = None, law: Name = "") -> files.Answers:
    return files.Answers(column, encoding, law)


Answers = Annotated[files.Answers, Depends(_answers)]


def new_cases(desk: Desk, given: NewCases, limits: Limits) -> tuple[list[KeptCase], list[Problem]]:
    """The cases with what the models suggest for them, and why the others were refused."""
    cases, problems = [], []
    for item in given.items:
        body = CaseBody(name=item.name, text=item.text)
        try:
            limits.check_text(item.text)
            suggested = desk.suggestions(body.document(), given.model)
            cases.append(replace(body.case(), suggested=suggested, work=Work(model=given.model)))
        except InputError as error:
            problems.append(problem(item.place, error))
    return cases, problems


def routes(desk: Desk, limits: Limits) -> APIRouter:
    api = APIRouter(prefix=PREFIX, include_in_schema=False)

    @api.post("/read/{kind}")
    async def read(request: Request, kind: Literal["cases", "precedents"], name: Name, answers: Answers) -> Any:
        reader = files.read_cases if kind == "cases" else files.read_precedents
        return await in_worker(partial(reader, answers), name, await request.body(), limits)

    @api.post("/suggest")
    def suggest(given: NewCases) -> Any:
        cases, problems = new_cases(desk, given, limits)
        return {"cases": cases, "problems": problems}

    @api.post("/view")
    def view(case: Narrowed) -> Any:
        limits.check_text(case.text)
        analysed = desk.analyse(case.document(), case.work.model)
        analysis = analysed.analysis
        html = render(
            "case.html",
            analysis=analysis,
            similar=similar_to(desk, analysed, case),
            chosen=case.work.model,
            offered=desk.models_for(case.text),
            learned=desk.learned(),
            is_kept=desk.workspace is not None,
        )
        shown, suggested = shown_in(analysis), suggested_in(analysis)
        return {"html": html, "models": analysis.models, "shown": shown, "suggested": suggested}

    @api.post("/similar", response_class=HTMLResponse)
    def similar(case: Narrowed) -> str:
        limits.check_text(case.text)
        analysed = desk.analyse(case.document(), case.work.model, is_whole=False)
        return render("similar.html", similar=similar_to(desk, analysed, case))

    @api.post("/precedent", response_class=HTMLResponse)
    def precedent(opening: Opening) -> str:
        details, text = whole(desk, opening)
        return render("precedent.html", case=details, text=text, start=opening.start, end=opening.end)

    @api.post("/report", response_class=HTMLResponse)
    def report(case: Narrowed) -> str:
        limits.check_text(case.text)
        analysed, work = desk.analyse(case.document(), case.work.model), case.work.work()
        found = tuple(own.case for own in similar_to(desk, analysed, case).found)
        reviewed = Reviewed(work.accepted, work.rejected) if work.decided else None
        return "".join(analysis_report([replace(analysed.analysis, similar=found)], reviewed=reviewed))

    @api.post("/articles")
    def articles(given: Typed) -> list[Heading]:
        return desk.catalogue(given.text, given.work.models).read(given.typed)

    @api.post("/completions")
    def completions(given: Typed) -> list[Heading]:
        return desk.catalogue(given.text, given.work.models).completions(given.typed)

    @api.post("/fields", response_class=HTMLResponse)
    def fields(case: CaseBody) -> str:
        limits.check_text(case.text)
        try:
            return render("fields.html", found=extract(case.text), refusal="")
        except InputError as error:
            return render("fields.html", found=None, refusal=error.args[0])

    @api.post("/anonymized")
    def anonymized(case: CaseBody) -> Any:
        limits.check_text(case.text)
        work = case.work.work()
        text, pieces = copies.anonymized(case.text, work)
        return {"html": render("copy.html", pieces=pieces, work=work, text=text), "text": text}

    @api.post("/export/{what}")
    def export(what: Literal["reviews", "workbook"], bodies: list[CaseBody]) -> Response:
        """For a page that keeps its cases itself."""
        cases = [body.case() for body in bodies]
        rows = (case.work.training_row(case.name, case.text) for case in cases if case.work.reviewed_at)
        return downloads.download(downloads.json_lines(rows) if what == "reviews" else downloads.workbook(cases))

    return api
