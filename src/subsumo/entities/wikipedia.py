"""The distantly labelled corpus of the paper's §3.1. Each file is read twice, and only titles are held."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from subsumo import progress
from subsumo.entities.ontology.classes import Ontology
from subsumo.entities.ontology.names import Names
from subsumo.entities.ontology.titles import PageClasses
from subsumo.errors import OptionError, require_extra
from subsumo.formats.corpora.mediawiki import Link, Page, is_dump, normal_title, read_pages
from subsumo.formats.readers import PathName, files_in, read_documents
from subsumo.formats.source import STANDARD_INPUT
from subsumo.messages import Message
from subsumo.records import Annotated, Document, Mention
from subsumo.text import sentences

_EXTENSIONS = {".xml", ".bz2", ".jsonl", ".json"}
_QUALIFIER = re.compile(r" \([^()]*\)$")
_MOST_REDIRECTS = 5  # The longest chain that is followed, so that a loop ends. Not tuned.
_OPENING = 600  # How many of a page's first characters are searched for its definition ("is a"). Not tuned.


def wikipedia_corpus(
    *paths: PathName, types: PathName | None = None, ontology: Ontology | None = None
) -> Iterator[Annotated]:
    """Label Wikipedia's pages by their links, to train a tagger on. It needs the `train` extra.

    In a MediaWiki dump, a link to a legal page is a mention, and so is each other use of its words on that page. In
    pages without links, the mentions are the titles of the legal pages.

    Args:
        *paths: MediaWiki dumps, or rows of pages whose ids are their titles; as files or folders.
        types: A YAGO type file. Without one, a page's class comes from its title, categories and first words.
        ontology: The table of classes. By default, Subsumo's.

    Yields:
        For each page that mentions a legal entity, the sentences that do, one on each line.

    Example:
        >>> with open("pages.jsonl", "w") as file:
        ...     print('{"id": "Court of Atlantis", "text": "The Court of Atlantis sits in May."}', file=file)
        >>> [page] = wikipedia_corpus("pages.jsonl")
        >>> [(mention.text, mention.labels["nerc"]) for mention in page.entities]
        [('Court of Atlantis', 'Organization')]
    """
    labeller = PageLabeller(paths, types, ontology)
    for _, page in progress.tracked("Labelling pages", labeller.pages()):
        yield from labeller.label(page)


class PageLabeller:
    """Labels pages one by one, so that a batch can spread them over workers. The constructor reads all the titles.

    A type file, if given, alone decides a page's class. Without one, a page that the dump lacks is judged by its title.
    """

    def __init__(self, paths: Sequence[PathName], types: PathName | None, ontology: Ontology | None) -> None:
        require_extra("train", Message("task.wikipedia"), "mwparserfromhell")
        if STANDARD_INPUT in paths:
            raise OptionError(Message("dump_on_standard_input"))
        self._ontology, self._is_dump = (
            ontology or Ontology.load(),
            {n: is_dump(n) for n in files_in(paths, _EXTENSIONS)},
        )
        self._classify, self._has_types = PageClasses(self._ontology), types is not None
        self._classes = {} if types is None else self._classify.of_types(os.fspath(types))
        redirects: dict[str, str] = {}
        for title, page in progress.tracked("Reading titles", self._everything()):
            if isinstance(page, Page) and page.redirect:
                redirects[title] = page.redirect
            elif not self._has_types and (name := self._class_of_page(page)):
                self._classes[normal_title(title)] = name
        # Wikipedia has ten million redirects. Keep only the few whose target has another class than their own title.
        followed = ((title, self._own_class(self._followed(title, redirects))) for title in redirects)
        self._redirected = {title: name for title, name in followed if name != self._own_class(title)}

    def pages(self) -> Iterator[tuple[str, Page | Document]]:
        """Each with its title: those of the dumps, and then those without links."""
        return ((title, page) for title, page in self._everything() if not getattr(page, "redirect", ""))

    def knowledge(self) -> object:
        """All that the labels depend on, besides the page."""
        return self._ontology, self._has_types, self._classes, self._redirected

    def label(self, page: Page | Document) -> Iterator[Annotated]:
        if isinstance(page, Document):
            return _sentences_with(str(page.id), page.text, list(self._titles.find(page.text)), self._ontology)
        text, links = page.prose()
        anchors = [link._replace(target=name) for link in links if (name := self._class_of(link.target))]
        repeated = {_QUALIFIER.sub("", page.title): self._class_of(page.title)}
        repeated |= {text[start:end]: name for start, end, name in anchors}
        taken = {position for link in links for position in range(link.start, link.end)}
        again = (link for link in Names(repeated).find(text) if taken.isdisjoint(range(link.start, link.end)))
        return _sentences_with(page.title, text, sorted([*anchors, *again]), self._ontology)

    def _everything(self) -> Iterator[tuple[str, Page | Document]]:
        dumps, plain = ([name for name, kind in self._is_dump.items() if kind == wanted] for wanted in (True, False))
        yield from ((page.title, page) for name in dumps for page in read_pages(name))
        yield from ((str(document.id), document) for document in read_documents(*plain))

    @cached_property
    def _titles(self) -> Names:
        return Names({_QUALIFIER.sub("", title): name for title, name in reversed(self._classes.items())})

    def _class_of_page(self, page: Page | Document) -> str:
        if isinstance(page, Page):
            return self._classify.of_page(page.title, page.categories)
        return self._classify.of_page(normal_title(str(page.id)), opening=page.text[:_OPENING])

    def _followed(self, title: str, redirects: Mapping[str, str]) -> str:
        for _ in range(_MOST_REDIRECTS):
            title = title if title in self._classes else redirects.get(title, title)
        return title

    def _own_class(self, title: str) -> str:
        return self._classes.get(title) or ("" if self._has_types else self._classify.of_title(title))

    def _class_of(self, title: str) -> str:
        return self._redirected[title] if title in self._redirected else self._own_class(title)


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
