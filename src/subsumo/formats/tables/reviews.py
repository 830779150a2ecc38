"""Cases that the web app exported. One case may stand in several exports, and only its latest review counts."""

from collections.abc import Iterable, Iterator

from subsumo.formats.tables.rows import Row

# The time is in ISO 8601 and UTC, so later ones sort later.
REVIEWED_AT, WITHDRAWN = "reviewed_at", "withdrawn"


def latest_reviews(rows: Iterable[Row]) -> Iterator[Row]:
    """Drop the reviews that a later one of the same text has overruled or taken back.

    Args:
        rows: Rows of any kind.

    Yields:
        Those that are no reviews as they come, and then each reviewed text's latest row.

    Example:
        >>> from subsumo import Columns
        >>> days = {"2024-05-02": "264", "2024-05-01": "266"}
        >>> rows = [Row("", {"text": "窃取", "articles": a, "reviewed_at": day}, Columns()) for day, a in days.items()]
        >>> [row.case().articles for row in latest_reviews(rows)]
        [('264',)]
    """
    latest: dict[str, tuple[str, Row]] = {}
    for row in rows:
        time, text = row.values.get(REVIEWED_AT), row.values.get("text")
        if not (time and isinstance(time, str) and isinstance(text, str)):
            yield row
        elif text not in latest or time >= latest[text][0]:
            latest[text] = time, row
    yield from (row for _, row in latest.values() if row.values.get(WITHDRAWN) is not True)
