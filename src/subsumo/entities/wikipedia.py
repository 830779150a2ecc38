"""The distantly labelled corpus of the paper's §3.1. Each file is read twice, and only titles are held."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from subsumo import progress
from subsumo.entities.names import Names
from subsumo.entities.ontology import Ontology
from subsumo.entities.titles import PageClasses
from subsumo.errors import OptionError, require_extra
from subsumo.formats.mediawiki import Link, is_dump, normal_title, read_pages
from subsumo.formats.readers import PathName, files_in, read_documents
from subsumo.formats.source import STANDARD_INPUT
from subsumo.records import Annotated, Mention
from subsumo.text import sentences

_ENDINGS = {".xml", ".bz2", ".jsonl", ".json"}
_QUALIFIER = re.compile(r" \([^()]*\)$")
_MOST_REDIRECTS, _OPENING = 5, 600


def wikipedia_corpus(
    *paths: PathName, types: PathName | None = None, ontology: Ontology | None = None
) -> Iterator[Annotated]:
    """For each page, its sentences that mention a legal entity, one a line.

    In a MediaWiki dump, the mentions are the links' anchors, repeated through their page. In pages without
    links, whose ids are their titles, they are the titles of legal pages.
    """
    require_extra("train", "Reading Wikipedia", "mwparserfromhell")
    if STANDARD_INPUT in paths:
        raise OptionError("A dump is read twice, so it must be a file and not standard input.")
    ontology, names = ontology or Ontology.load(), list(files_in(paths, _ENDINGS))
    dumps = [name for name in names if is_dump(name)]
    plain = [name for name in names if name not in dumps]
    titles = _Titles(PageClasses(ontology), None if types is None else os.fspath(types))
    titles.read(dumps, plain)
    for page in progress.tracked("Labelling pages", (page for name in dumps for page in read_pages(name))):
        if not page.redirect:
            text, links = page.prose()
            anchors = [link._replace(target=name) for link in links if (name := titles.class_of(link.target))]
            repeated = {_QUALIFIER.sub("", page.title): titles.class_of(page.title)}
            repeated |= {text[start:end]: name for start, end, name in anchors}
            taken = {position for link in links for position in range(link.start, link.end)}
            again = (link for link in Names(repeated).find(text) if taken.isdisjoint(range(link.start, link.end)))
            yield from _sentences_with(page.title, text, sorted([*anchors, *again]), ontology)
    if plain:
        legal = Names({_QUALIFIER.sub("", title): name for title, name in reversed(titles.classes.items())})
        for document in progress.tracked("Labelling pages", read_documents(*plain)):
            yield from _sentences_with(str(document.id), document.text, list(legal.find(document.text)), ontology)


class _Titles:
    """With a type file, it alone decides. Without one, a page that the dump lacks is judged by its title."""

    def __init__(self, classify: PageClasses, types: str | None) -> None:
        self._classify, self._has_types = classify, types is not None
        self.classes = {} if types is None else classify.of_types(types)
        self._redirects: dict[str, str] = {}

    def read(self, dumps: Iterable[str], plain: Sequence[str]) -> None:
        for page in progress.tracked("Reading titles", (page for name in dumps for page in read_pages(name))):
            if page.redirect:
                self._redirects[page.title] = page.redirect
            elif not self._has_types and (name := self._classify.of_page(page.title, page.categories)):
                self.classes[page.title] = name
        for document in progress.tracked("Reading titles", () if self._has_types else read_documents(*plain)):
            title = normal_title(str(document.id))
            if name := self._classify.of_page(title, opening=document.text[:_OPENING]):
                self.classes[title] = name

    def class_of(self, title: str) -> str:
        for _ in range(_MOST_REDIRECTS):
            if title in self.classes or title not in self._redirects:
                break
            title = self._redirects[title]
        return self.classes.get(title) or ("" if self._has_types else self._classify.of_title(title))


def _sentences_with(title: str, text: str, links: Sequence[Link], ontology: Ontology) -> Iterator[Annotated]:
    """`links` are in order, and their targets are classes. A sentence does not end inside one."""
    lines: list[str] = []
    mentions: list[Mention] = []
    waiting, spans, length = list(reversed(links)), sentences(text) if links else iter(()), 0
    for start, end, _ in spans:
        own = []
        while waiting and waiting[-1].start < end:
            link = waiting.pop()
            if link.start >= start and (anchor := text[link.start : link.end]) and "\n" not in anchor:
                own.append(Mention(start=link.start, end=link.end, text=anchor, labels=ontology.labels(link.target)))
                while end < link.end:
                    end = next(spans, (0, link.end))[1]
        if own:
            mentions += [replace(m, start=m.start - start + length, end=m.end - start + length) for m in own]
            lines.append(text[start:end])
            length += end - start + 1
    if lines:
        yield Annotated(id=title, text="\n".join(lines), entities=tuple(mentions), distant=True)
