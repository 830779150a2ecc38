"""The routes under /api."""

from typing import Annotated, Any

from fastapi import APIRouter, Query, Request
from fastapi.responses import HTMLResponse, JSONResponse, Response
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StrictInt

from subsumo.formats.output import json_line
from subsumo.formats.source import NOT_TEXT
from subsumo.formats.tables.labels import article_ids
from subsumo.ingestion import for_training, typed_articles
from subsumo.precedents.index import MOST_SIMILAR
from subsumo.records import Analysis, Case, Document
from subsumo.report.html import analysis_fragment, analysis_report
from subsumo.web.limits import Limits
from subsumo.web.registry import ModelRegistry
from subsumo.web.uploads import Upload, read_upload

_JSON_LINES = "application/x-ndjson"
_A_FILE = {"content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}}


def _only_text(text: str) -> str:
    if NOT_TEXT.search(text):
        raise ValueError("it holds a NUL or half of a surrogate pair")
    return text


Text = Annotated[str, AfterValidator(_only_text)]
Name = Annotated[Text, Field(max_length=1_000)]


class _Text(BaseModel):
    model_config = ConfigDict(extra="forbid")

    id: Name | StrictInt = ""
    text: Text = Field(description="A case's facts, or a whole judgment.")


class Question(_Text):
    model: Name | None = Field(None, description="A name from /api/models. By default the server chooses.")
    precedents: Name | None = Field(None, description='An index from /api/models, or "" for none.')
    similar: int = Field(5, ge=1, le=MOST_SIMILAR)
    recall_bias: float = Field(0, ge=-20, le=20, description="Above 0 marks more entities.")


class Review(_Text):
    articles: list[Name] = Field(description="Those that the reviewer accepted or added.")
    unknown: list[Name] = Field([], description="Suggestions that were neither accepted nor rejected.")


class Offer(BaseModel):
    models: list[str]
    default_model: str | None
    languages: list[str] = Field(description="Those that are read when a request names no model.")
    precedents: list[str]
    limits: Limits


def routes(registry: ModelRegistry, limits: Limits) -> APIRouter:
    """Each handler that computes is a plain function, which FastAPI runs in a thread."""
    api = APIRouter(prefix="/api")

    def document(given: _Text) -> Document:
        limits.check_text(given.text)
        return Document(id=given.id, text=given.text)

    def answer(asked: Question) -> Analysis:
        return registry.analyze(
            document(asked), asked.model, asked.precedents, similar=asked.similar, recall_bias=asked.recall_bias
        )

    @api.get("/models")
    async def models() -> Offer:
        """What a request may choose from, and the limits."""
        usual = [registry.models[registry.default_model]] if registry.default_model else registry.models.values()
        return Offer(
            models=[*registry.models],
            default_model=registry.default_model,
            languages=[language for model in usual for language in model.domain_check_.languages],
            precedents=[*registry.indexes],
            limits=limits,
        )

    @api.post("/analyze", response_model=Analysis)
    def analyze(question: Question) -> Any:
        """A case's articles with their evidence, its entities and citations, and similar cases.

        Offsets count code points, where JavaScript counts UTF-16 units: slice `Array.from(text)`.
        """
        return JSONResponse(answer(question).to_dict())

    @api.post("/report", response_class=HTMLResponse)
    def report(question: Question) -> str:
        """The same as one self-contained HTML file."""
        return "".join(analysis_report([answer(question)]))

    @api.post("/view", response_class=HTMLResponse, include_in_schema=False)
    def view(question: Question) -> str:
        analysis = answer(question)
        return analysis_fragment(analysis, registry.models[analysis.model].catalogue_)

    @api.get("/ids", include_in_schema=False)
    async def ids(typed: Name) -> tuple[str, ...]:
        return typed_articles(typed)

    @api.post("/documents", openapi_extra={"requestBody": _A_FILE})
    async def documents(request: Request, name: Annotated[Name, Query(description="The file's name.")]) -> Upload:
        """The texts in a file, which is the request's body: Word, PDF, HTML, text, a table or JSON."""
        return await read_upload(name, await request.body(), limits)

    @api.post("/cases", response_class=Response, responses={200: {"content": {_JSON_LINES: {}}}})
    def cases(reviews: list[Review]) -> Response:
        """Reviewed cases as JSON Lines for `articles train` and `index`. Of a judgment, only the facts are kept."""
        rows = (
            Case(**vars(document(review)), articles=article_ids(review.articles), unknown=article_ids(review.unknown))
            for review in reviews
        )
        return Response("".join(json_line(for_training(row).to_dict()) for row in rows), media_type=_JSON_LINES)

    return api
