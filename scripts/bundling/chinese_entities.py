"""The corpus of `legal-zh`: distantly labelled judgments, CAIL's sentences and the written law, with invented names."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

import rjieba

from bundling.distant_labels import DOUBTFUL, Label, is_person, labels_of
from bundling.invented_names import NameMaker
from bundling.sources import rows, written
from subsumo import Annotated, Mention
from subsumo.entities.people import chinese_names as names
from subsumo.entities.people.person import Role
from subsumo.text.normalisation import normalised

HELD_OUT = 7  # A row whose index is a multiple of this is for testing, in the judgments and in cail2022.
# How many judgments are taken from each file. More would take longer than ten minutes to train on.
JUDGMENTS = {f"prc-criminal-{n}": 520 for n in range(4)} | {"prc-civil-0": 700, "prc-civil-1": 700, "prc": 600}
_MOST_CHARACTERS = 7_000  # Of a longer judgment, only the start and the end are read.
_COMMON = 12  # A word that so many judgments have is not taken for a name.
_REPEATS = 2  # How often a sentence is kept that differs from others only in its names and numbers.
_WITHOUT_PEOPLE = 0.3  # The share that is kept of the sentences that name nobody.
_BARE_NAMES = 0.25  # The share of judgments that lose the role before each name, as a client's story has none.
_SENTENCE = re.compile(r"[^。；！？\n]{4,}[。；！？\n]?")
_ROLE_AT_THE_END = re.compile(r"(?:原审)?(?:被告人?|原告|被害人|被?上诉人|证人)\Z")
_RELATION = (
    "朋友|同事|邻居|房东|老板|同学|老公|老婆|丈夫|妻子|前夫|前妻|儿子|女儿|父亲|母亲|哥哥|弟弟|姐姐|妹妹"
    "|表[哥弟姐妹]|[男女]友|司机|"
    "租客|经理|店长|合伙人|包工头|中介|员工|老乡|亲戚|婆婆|舅舅|叔叔|室友|保姆|业主|村民|会计|主管"
)
_FOR_A_NAME = re.compile(
    rf"(?P<after>{_RELATION})(?![们的])|(?<![其吉])[他她](?![们人俩])|对方|[原被]告人?(?![们方])|被害人"
    rf"|(?P<own>(?<![自])我(?![们国方家]))"
)
_OPENINGS = (
    "我叫{}，",
    "本人{}，",
    "我是{}，",
    "你好，我叫{}。",
    "咨询人：{}。",
    "{}说，",
    "当事人{}称，",
    "对方叫{}，",
    "有个叫{}的人，",
)


def corpus(data: Path, seed: int = 0) -> list[Annotated]:
    """Everything that `legal-zh` learns from. No held-out row is in it, and no labelled name is a real one."""
    judgments = [row for name, count in JUDGMENTS.items() for row in islice(_developed(data, name), count)]
    texts = [_shortened(normalised(row["text"])) for row in judgments]
    civil = (row for n in range(2) for row in _developed(data, f"prc-civil-{n}"))
    maker = NameMaker(real := [name for row in civil for name in _parties(row)], seed)
    counts = Counter(word for text in texts for word in set(rjieba.cut(text)))
    common = {word for word, count in counts.items() if count >= _COMMON} - set(real)
    seen, documents = Counter[str](), list[Annotated]()
    for row, text in zip(judgments, texts, strict=True):
        labels = labels_of(text, common, known=_parties(row))
        documents.append(_renamed(row["id"], text, labels, list(_sentences(text, labels, seen, maker)), maker))
    for row in _cail_rows(data):
        labels = labels_of(row["text"], common, people) if (people := people_of(row)) else [Label(0, 1, DOUBTFUL)]
        if not any(label.class_ == DOUBTFUL for label in labels):
            documents.append(_renamed(row["id"], row["text"], labels, [(0, len(row["text"]))], maker))
    documents += _stories(common, maker)
    return [document for document in documents if document.text]


def _developed(data: Path, name: str) -> Iterator[dict[str, Any]]:
    return (row for n, row in enumerate(rows(data / f"judgments/{name}.jsonl.gz")) if n % HELD_OUT)


def _parties(row: dict[str, Any]) -> list[str]:
    return [party["name"] for party in row.get("parties", ()) if party["kind"] == "Person" and len(party["name"]) < 5]


def _shortened(text: str) -> str:
    return text if len(text) <= _MOST_CHARACTERS else f"{text[: _MOST_CHARACTERS - 1500]}\n{text[-1500:]}"


def _cail_rows(data: Path) -> Iterator[dict[str, Any]]:
    """Of cail2022, the rows after each held-out one are for validation."""
    yield from rows(data / "entities/cail2021/train.jsonl.gz")
    yield from (row for n, row in enumerate(rows(data / "entities/cail2022/train.jsonl.gz")) if n % HELD_OUT > 1)


def people_of(row: dict[str, Any]) -> list[Label]:
    """The people of a CAIL row. Its annotators mark most of their places, and the rest are added."""
    text, found = row["text"], dict[str, str]()
    for entity in row["entities"]:
        if (
            entity["labels"]["label"] in ("Nh", "NHCS", "NHVI")
            and len(name := text[entity["start"] : entity["end"]]) > 1
        ):
            found[name] = (Role.DEFENDANT if f"被告人{name}" in text else Role.OTHER).value
    masked = rf"[{names.PLAIN_SURNAMES}]某+(?:{names.ORDINAL})?"
    pattern = "|".join(
        [rf"[{names.PLAIN_SURNAMES}]某+{names.ORDINAL}", *map(re.escape, sorted(found, key=len, reverse=True)), masked]
    )
    return [Label(*m.span(), found.get(m[0], Role.OTHER.value)) for m in re.finditer(rf"(?:{pattern})某*", text)]


def _sentences(text: str, labels: Sequence[Label], seen: Counter[str], maker: NameMaker) -> Iterator[tuple[int, int]]:
    """The spans of the sentences that are worth learning from."""
    marks = list(text)
    for label in labels:
        marks[label.start : label.end] = ("\1" if label.class_ == DOUBTFUL else "\2" if is_person(label) else "\3") * (
            label.end - label.start
        )
    for sentence in _SENTENCE.finditer(text):
        marked = "".join(marks[sentence.start() : sentence.end()])
        if "\1" in marked or ("\2" not in marked and maker.random.random() > _WITHOUT_PEOPLE):
            continue
        seen[skeleton := re.sub(r"[\d\2\3]+", "", marked)] += 1
        if seen[skeleton] <= _REPEATS or maker.random.random() < 0.05:
            yield sentence.span()


def _renamed(
    id_: str, text: str, labels: Sequence[Label], spans: Sequence[tuple[int, int]], maker: NameMaker
) -> Annotated:
    """The spans as one text. Each has names of its own, so that the tagger sees as many as it can."""
    result, mentions, is_bare = "", [], maker.random.random() < _BARE_NAMES
    for number, (at, end) in enumerate(spans):
        invented = dict[str, str]()
        for label in (label for label in labels if at <= label.start and label.end <= end):
            before, written_ = text[at : label.start], text[label.start : label.end]
            if is_person(label):
                before = _ROLE_AT_THE_END.sub("", before) if is_bare else before
                written_ = invented.get(written_) or invented.setdefault(written_, maker.like(written_))
            result += before
            mentions.append(_mention(len(result), written_, label.class_))
            result, at = result + written_, label.end
        result += text[at:end] + "\n" * (number % 3 == 2)
    return Annotated(id=id_, text=result, entities=tuple(mentions))


def _mention(start: int, text: str, class_: str) -> Mention:
    return Mention(start=start, end=start + len(text), text=text, labels={"yago": class_})


def _stories(common: set[str], maker: NameMaker) -> Iterator[Annotated]:
    """The written law's examples, which are in everyday words, with names put in for pronouns and after relations."""
    random = maker.random

    def named(word: re.Match[str]) -> str:
        if random.random() < (0.85 if word["own"] else 0.3):
            return word[0]
        return f"{word['after'] or ''}\2{maker.like('王明')}\2"

    for entry in written("criminal") + written("civil"):
        for number, example in enumerate(entry.get("examples", ())):
            example = re.sub(
                rf"[甲乙丙丁]某|[{names.PLAIN_SURNAMES}]某+|[小老][{names.PLAIN_SURNAMES[:40]}]", "\2某\2", example
            )
            example = re.sub(
                "\2某\2",
                lambda _: f"\2{maker.like('王某')}\2",
                _FOR_A_NAME.sub(named, example).replace("\2\2某\2", "\2"),
            )
            opening = random.choice(_OPENINGS).format(f"\2{maker.full()}\2") if random.random() < 0.15 else ""
            parts = (opening + example).replace("\2\2", "\2、\2").split("\2")
            starts = [sum(map(len, parts[:n])) for n in range(len(parts))]
            people = [Label(starts[n], starts[n] + len(parts[n]), Role.OTHER.value) for n in range(1, len(parts), 2)]
            text = "".join(parts)
            labels = [label for label in labels_of(text, common, people) if label.class_ != DOUBTFUL]
            mentions = tuple(_mention(label.start, text[label.start : label.end], label.class_) for label in labels)
            yield Annotated(id=f"{entry['id']}:{number}", text=text, entities=mentions)
