"""A judgment's fields as the rows of several tables, which its id joins."""

from collections.abc import Callable, Iterator, Mapping
from datetime import date
from typing import IO, NamedTuple

from subsumo.courts.outcomes import sentence_of
from subsumo.records.extractions import Extraction
from subsumo.report.spreadsheet import Cells, Sheet


class Table(NamedTuple):
    """`columns` has each column's name, and the code of the message that explains it."""

    columns: Mapping[str, str]
    values: Callable[[Extraction], Iterator[Cells]]

    def rows(self, extraction: Extraction) -> Iterator[Cells]:
        """What one judgment adds to the table."""
        year = int(extraction.date[:4]) if extraction.date else None
        case = {"id": extraction.id, "duplicate_of": extraction.duplicate_of, "year": year}
        case |= {"case_court": extraction.court, "case_year": year, "case_duplicate_of": extraction.duplicate_of}
        for values in self.values(extraction):
            own = case | dict(values)
            yield {name: own[name] for name in self.columns}


def _case(case: Extraction) -> Iterator[Cells]:
    yield vars(case) | {
        "date": case.date and date.fromisoformat(case.date),
        "parties": [f"{party.role} {party.name}" for party in case.parties],
        "defendants": [f"{defendant.name} {sentence_of(defendant)}".strip() for defendant in case.defendants],
        "awards": [" ".join(str(value) for value in vars(award).values() if value) for award in case.awards],
        "fees": [" ".join(str(value) for value in vars(fee).values() if value) for fee in case.fees],
    }


def _defendants(case: Extraction) -> Iterator[Cells]:
    return (vars(defendant) | _source(case, f"defendants.{n}.") for n, defendant in enumerate(case.defendants))


def _parties(case: Extraction) -> Iterator[Cells]:
    return map(vars, case.parties)


def _awards(case: Extraction) -> Iterator[Cells]:
    return (vars(award) | _source(case, f"awards.{n}.") for n, award in enumerate(case.awards))


def _fees(case: Extraction) -> Iterator[Cells]:
    return (vars(fee) | _source(case, f"fees.{n}.") for n, fee in enumerate(case.fees))


def _source(case: Extraction, path: str) -> dict[str, object]:
    """The words from which the row's numbers were read, so that they can be checked at a glance."""
    names = "months", "probation_months", "fine", "amount"
    return {"as_written": [span.text for name in names if (span := case.spans.get(path + name))]}


_OF_THE_CASE = {"case_court": "column.court", "case_year": "column.year", "case_duplicate_of": "column.duplicate_of"}
_OF_A_SUM = {
    "id": "column.id",
    "amount": "column.amount",
    "currency": "column.currency",
    "head": "column.head",
    "as_written": "column.as_written",
    **_OF_THE_CASE,
}
TABLES = {
    "cases": Table(
        {
            "id": "column.id",
            "case_type": "column.case_type",
            "court": "column.court",
            "number": "column.number",
            "date": "column.date",
            "year": "column.year",
            "instance": "column.instance",
            "cause": "column.cause",
            "outcome": "column.outcome",
            "articles": "column.articles",
            "parties": "column.parties",
            "defendants": "column.defendants",
            "awards": "column.awards",
            "fees": "column.fees",
            "title": "column.title",
            "applications": "column.applications",
            "respondents": "column.respondents",
            "formation": "column.formation",
            "violated": "column.violated",
            "not_violated": "column.not_violated",
            "opinions": "column.opinions",
            "duplicate_of": "column.duplicate_of",
            "unread": "column.unread",
        },
        _case,
    ),
    "defendants": Table(
        {
            "id": "column.id",
            "name": "column.name",
            "charges": "column.charges",
            "penalty": "column.penalty",
            "months": "column.months",
            "probation_months": "column.probation_months",
            "fine": "column.fine",
            "as_written": "column.as_written",
            **_OF_THE_CASE,
        },
        _defendants,
    ),
    "parties": Table({"id": "column.id", "name": "column.name", "role": "column.role"}, _parties),
    "awards": Table(_OF_A_SUM, _awards),
    "fees": Table(_OF_A_SUM, _fees),
}


def csv_writer(stream: IO[str], name: str) -> Callable[[Extraction], None]:
    """What writes a judgment's rows of one table as CSV. A collection may have none, and then there is no header."""
    table, sheet = TABLES[name], Sheet(stream)

    def write(extraction: Extraction) -> None:
        for row in table.rows(extraction):
            # A sheet gives every float the six decimals of a probability.
            sheet.write({name: str(value) if isinstance(value, float) else value for name, value in row.items()})

    return write
