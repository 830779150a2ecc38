"""What the page sends."""

from typing import Annotated

from fastapi import Path
from pydantic import BaseModel, ConfigDict, Field

from subsumo.records import Document
from subsumo.web.api import Name, Text
from subsumo.workspace.cases import KeptCase
from subsumo.workspace.work import Heading, Level, Work

# JavaScript counts exactly up to here, and SQLite further.
_LARGEST = 2**53
_MOST_ARTICLES = _MOST_WORDS = 1_000
_MOST_AT_ONCE = 100

Count = Annotated[int, Field(ge=0, le=_LARGEST)]
Number = Annotated[int, Path(ge=1, le=_LARGEST)]


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid")


class HeadingBody(Body):
    id: Annotated[Name, Field(min_length=1)]
    en: Name = ""
    zh: Name = ""


Headings = Annotated[list[HeadingBody], Field(max_length=_MOST_ARTICLES)]
Names = Annotated[list[Name], Field(max_length=_MOST_WORDS)]


def headings_of(bodies: Headings) -> tuple[Heading, ...]:
    return tuple({body.id: Heading(body.id, body.en, body.zh) for body in bodies}.values())


class WorkBody(Body):
    """The fields of `Work`."""

    model: Name | None = None
    accepted: Headings = []
    rejected: Headings = []
    shown: Names = []
    models: Names = []
    reviewed_at: Name = ""
    level: Level = "court"
    hide: Names = []
    keep: Names = []

    def work(self) -> Work:
        return Work.from_dict(self.model_dump())


class CaseBody(Body):
    name: Name = ""
    text: Text
    work: WorkBody = WorkBody()

    def document(self) -> Document:
        return Document(id=self.name, text=self.text)

    def case(self) -> KeptCase:
        return KeptCase(name=self.name, text=self.text, work=self.work.work())


class NewCase(Body):
    """`file` names the file that it came from, if its own name does not."""

    name: Name
    text: Text
    file: Name = ""

    @property
    def place(self) -> str:
        return f"{self.file}: {self.name}" if self.file else self.name


class NewCases(Body):
    items: Annotated[list[NewCase], Field(max_length=_MOST_AT_ONCE)]
    model: Name | None = None


class NewPrecedent(NewCase):
    articles: Names = []
    title: Text = ""
    number: Text = ""
    court: Text = ""
    date: Text = ""
    outcome: Text = ""


class NewPrecedents(Body):
    items: Annotated[list[NewPrecedent], Field(max_length=_MOST_AT_ONCE)]


class Typed(CaseBody):
    """Of the case, only the language counts, so the page sends just its opening."""

    typed: Name


class Narrowed(CaseBody):
    """A case, and which of the similar ones are wanted."""

    charge: Name = ""
    court: Name = ""
    year: Name = ""
    index: Name = ""


class Opening(Body):
    """A similar case: of the `index`, by its id, or with none of the workspace, by its number."""

    index: Name = ""
    key: Name
    start: Count = 0
    end: Count = 0
