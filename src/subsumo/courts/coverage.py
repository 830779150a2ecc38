"""What law a model speaks of."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Self

from subsumo import courts
from subsumo.records import Article


@dataclass(frozen=True, kw_only=True)
class Coverage:
    """A model's declaration, which the router and the statutes go by.

    Args:
        jurisdiction: "prc" or "echr", or your own name for another.
        case_type: Such as "criminal", "civil" or "human-rights". It is "" if that is not known.
        laws: The laws of its articles, named as in their ids. A bare id is of the jurisdiction's main law.

    Example:
        >>> Coverage.inferred(["zh"], ["民法典:675", "民法典:577"])
        Coverage(jurisdiction='prc', case_type='civil', laws=('民法典',))
    """

    jurisdiction: str = ""
    case_type: str = ""
    laws: tuple[str, ...] = ()

    @classmethod
    def inferred(cls, languages: Sequence[str], articles: Iterable[str]) -> Self:
        """The default for a model that declares nothing.

        Args:
            languages: Those of its cases, commonest first. The first decides the jurisdiction.
            articles: Its article ids, which name the laws and may tell the case type.

        Returns:
            The coverage. For a language that no jurisdiction has, it names only the laws.

        Example:
            >>> Coverage.inferred(["zh"], ["264", "67"]).case_type
            'criminal'
            >>> Coverage.inferred(["en"], ["1", "2", "3"]).case_type
            ''
        """
        court = next((known for known in courts.JURISDICTIONS if known.language == languages[0]), None)
        ids = list(articles)
        counts = Counter(id_.rpartition(":")[0] or (court.main_law if court else "") for id_ in ids)
        laws = tuple(law for law, _ in counts.most_common())
        if court is None:
            return cls(laws=laws)
        return cls(jurisdiction=court.name, case_type=court.case_type_of(ids), laws=laws)

    @classmethod
    def from_manifest(cls, manifest: dict[str, Any]) -> Self:
        """The coverage of a saved model.

        Args:
            manifest: The content of its manifest.json.

        Returns:
            What it declares. A model of format 1 or 2 declares nothing, and gets the `inferred` default.

        Example:
            >>> Coverage.from_manifest({"scope": {"languages": ["en"]}, "catalogue": {"3": ""}}).jurisdiction
            'echr'
        """
        if declared := manifest.get("coverage"):
            return cls(**declared | {"laws": tuple(declared["laws"])})
        return cls.inferred(manifest["scope"]["languages"], manifest["catalogue"])

    def includes(self, article: Article) -> bool:
        """Whether an article of a statute is of one of these laws.

        Args:
            article: The article. The Criminal Law and the Convention both have bare ids, so there the language of its
                wording decides.

        Returns:
            True if the model's article of that id is this one.

        Example:
            >>> Coverage.inferred(["zh"], ["264"]).includes(Article(id="民法典:264"))
            False
        """
        if law := article.id.rpartition(":")[0]:
            return law in self.laws
        by_name = {court.name: court for court in courts.JURISDICTIONS}
        if (own := by_name.get(self.jurisdiction)) is None:
            return True
        return own.main_law in self.laws and courts.jurisdiction_of(article.definition) in (own, None)
