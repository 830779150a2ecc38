"""What is read in a judgment: its sections, its facts and its citations."""

from dataclasses import dataclass, field
from typing import Literal

from subsumo.records.base import Record


@dataclass(frozen=True, kw_only=True)
class Citation(Record):
    """A mention of an article.

    Args:
        start: Where it starts in the text, in code points.
        end: Where it ends.
        text: The words between the two.
        law: Such as "刑法" or "Convention". It is empty where the text does not say which law it means.
        article: Its id, such as "67", "民法典:675" or "P1-1".
        paragraph: The 3 of 第三款 or "§ 3". Where several are named, it is the first.
        item: The 2 of 第（二）项, or the "c" of "§ 3 (c)". Where several are named, it is the first.
        section: In a whole judgment, the one in which it stands.
        successor: Today's article, for one of a law that the Civil Code replaced.
        what_changed: How the successor's rule differs, if it does.

    Example:
        >>> from subsumo.courts import find_citations
        >>> [citation] = find_citations("依照《刑法》第六十七条第三款")
        >>> citation.text, citation.law, citation.article, citation.paragraph
        ('第六十七条第三款', '刑法', '67', 3)
    """

    start: int
    end: int
    text: str
    law: str
    article: str
    paragraph: int | None = None
    item: int | str | None = None
    section: str = ""
    successor: str | None = None
    what_changed: str = ""


@dataclass(frozen=True, kw_only=True)
class Section(Record):
    """A part of a judgment. One that a judgment lacks is not listed.

    Args:
        name: Which part it is.
        start: Where it starts in the judgment, in code points.
        end: Where the next one starts.

    Example:
        >>> Section(name="ruling", start=120, end=150).to_dict()
        {'name': 'ruling', 'start': 120, 'end': 150}
    """

    name: Literal["heading", "parties", "claims", "facts", "reasoning", "ruling", "signatures", "annex"]
    start: int
    end: int


@dataclass(frozen=True, kw_only=True)
class Judgment(Record):
    """What a whole judgment says. A detail that was not found is empty.

    Args:
        facts: What was alleged and found, without the sentences that give the answer away.
        fact_spans: For each sentence of the facts, its start and end in the judgment, and its start in `facts`.
        articles: Those on which this court's own ruling rests.
        violated: Those that Strasbourg found violated. It is None for any other court.
        not_violated: Those that it found not violated.
        title: The name of the case.
        number: Its case or application number.
        court: The court's name.
        date: The day of the judgment, as YYYY-MM-DD.
        skip: Why it makes no training case, if it makes none.
        case_type: "criminal", "civil", "administrative", "enforcement" or "human-rights".
        sections: Its parts, in order.

    Example:
        >>> from subsumo.courts import read_judgment
        >>> judgment = read_judgment("被告人甲某窃取手机。本院认为，依照《刑法》第二百六十四条，判决如下：拘役三个月。")
        >>> judgment.articles, judgment.case_type, judgment.section_at(12)
        (('264',), 'criminal', 'reasoning')
    """

    facts: str = ""
    fact_spans: tuple[tuple[int, int, int], ...] = field(default=(), repr=False)
    articles: tuple[str, ...] = ()
    violated: tuple[str, ...] | None = None
    not_violated: tuple[str, ...] | None = None
    title: str = ""
    number: str = ""
    court: str = ""
    date: str = ""
    skip: str = ""
    case_type: str = ""
    sections: tuple[Section, ...] = ()

    def section_at(self, offset: int) -> str:
        """The name of the section in which the character at `offset` stands, or "".

        Args:
            offset: Into the judgment, in code points.

        Example:
            >>> Judgment(sections=(Section(name="ruling", start=120, end=150),)).section_at(130)
            'ruling'
        """
        return next((section.name for section in self.sections if section.start <= offset < section.end), "")
