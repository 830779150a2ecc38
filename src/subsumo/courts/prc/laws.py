"""PRC laws, and the article ids built on their names."""

from subsumo.text.law_names import BARE_NAME, CRIMINAL_LAW, is_law, law_name

__all__ = ["BARE_NAME", "CIVIL_CODE", "CRIMINAL_LAW", "article_id", "belongs", "is_law", "law_name"]

CIVIL_CODE = "民法典"


def article_id(law: str, article: str) -> str:
    return article if law in (CRIMINAL_LAW, "") else f"{law}:{article}"


def belongs(article: str, law: str) -> bool:
    number = article.rpartition(":")[2]
    return number[:1].isdigit() and article == article_id(law_name(law.strip()) or "?", number)
