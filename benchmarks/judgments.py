"""The court readers: their agreement with the labelled judgments, and how their time grows from 1 to 10 MB.

python benchmarks/judgments.py ../shared/data

Time that is linear grows about ten times. Run nothing else meanwhile.
"""

import argparse
import gzip
import io
import json
import tempfile
import time
import zipfile
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from html import escape
from pathlib import Path
from typing import Any

import subsumo
from subsumo import courts

SIZES = 1_000_000, 10_000_000
# Each makes one of the patterns start again and again without finishing.
CHINESE = [
    *"《第一 。，（“1",
    *["第一条、", "《刑法》第一、", "本院认为", "判决如下：", "某某人民法院", "最高人民法院关于", "曾因犯", "审判员"],
    *["以涉嫌", "第一条至第五十条", "依照第一条。", "经审理查明，", "第一条 【"],
]
ENGLISH = [
    *" \n.1A(§",
    *["Article ", "Article 1 ", "Article 6 § 1, ", "of the Code ", "THE FACTS ", "RELEVANT ", "FOR THESE REASONS "],
    *["Holds that there is no ", "violation of Article 3 ", "Protocol No. ", "1234 ", "Mr. ", "Article 1 of A "],
]
CHINESE_FRAME = "某县人民法院刑事判决书（2020）某刑初1号。审理终结。{0}本院认为，{0}依照《刑法》第一条，判决如下：{0}"
ENGLISH_FRAME = "The Convention. Delivers the following: THE FACTS {0} THE LAW {0} FOR THESE REASONS 1. Holds {0}"


def rows(path: Path) -> list[dict[str, Any]]:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def articles(text: str) -> set[str]:
    """A skipped judgment has none, and so counts as wrong."""
    judgment = courts.read_judgment(text)
    return set(judgment.articles) if judgment and not judgment.skip else set()


def agreement(folder: Path) -> None:
    criminal = rows(folder / "prc-gold.jsonl.gz")
    found = ({a.partition("之")[0] for a in articles(row["text"]) if ":" not in a} for row in criminal)
    same = sum(ours == set(row["articles"]) for ours, row in zip(found, criminal, strict=True))
    print(f"prc-gold: the same Criminal Law articles in {same} of {len(criminal)}, {same / len(criminal):.1%}")
    pairs = [(articles(r["text"]), {*r["violated"], *r["not_violated"]}) for r in rows(folder / "echr-gold.jsonl.gz")]
    print(f"echr-gold: micro-F1 {2 * sum(len(a & b) for a, b in pairs) / sum(len(a) + len(b) for a, b in pairs):.3f}")


def filled(piece: str, size: int) -> str:
    return (piece.encode() * (size // len(piece.encode()) + 1))[:size].decode(errors="ignore")


def parse(text: str) -> None:
    statutes = (partial(jurisdiction.statute, law="law") for jurisdiction in courts.JURISDICTIONS)
    for parser in (courts.read_judgment, courts.find_citations, courts.mask_numbers, *statutes):
        with suppress(subsumo.SubsumoError):
            parser(text)


def word_file(body: str) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("word/document.xml", f"<document>{body}</document>")
    return packed.getvalue()


def files(real: str) -> dict[str, Callable[[int], bytes]]:
    def lines(size: int, form: str) -> str:
        return "".join(form.format(escape(line)) for line in filled(real, size).splitlines())

    return {
        "real.html": lambda size: lines(size, "<p>{}</p>").encode(),
        "breaks.html": lambda size: filled("a,<br>", size).encode(),
        "unclosed.html": lambda size: filled("<a b='", size).encode(),
        "real.docx": lambda size: word_file(lines(size, "<p><t>{}</t></p>")),
        "runs.docx": lambda size: word_file("<t>a</t><br/>" * (size // 13)),
        "real.csv": lambda size: ("id,text\n" + lines(size, '1,"{}"\n')).encode(),
        "commas.csv": lambda size: b"id,text\n" + filled(",", size).encode(),
        "one-row.json": lambda size: json.dumps([{"text": filled(real, size)}]).encode(),
        "rows.json": lambda size: b'{"text": "a"}' * (size // 13),
    }


def growth(name: str, work: Callable[[Any], object], make: Callable[[int], Any]) -> float:
    seconds = []
    for given in map(make, SIZES):
        start = time.perf_counter()
        work(given)
        seconds.append(time.perf_counter() - start)
    print(f"{name!r:36} {seconds[0]:6.2f} s {seconds[1]:6.2f} s {seconds[1] / seconds[0]:5.1f} times", flush=True)
    return seconds[1] / seconds[0]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    folder = parser.parse_args().data / "judgments"
    agreement(folder)
    real = {name: "\n".join(row["text"] for row in rows(folder / f"{name}.jsonl.gz")) for name in ("prc", "echr-0")}
    ratios = [growth(name, parse, lambda size, text=text: filled(text, size)) for name, text in real.items()]
    for frame, pieces in (CHINESE_FRAME, CHINESE), (ENGLISH_FRAME, ENGLISH):
        ratios += [growth(p, parse, lambda size, p=p, f=frame: f.format(filled(p, size // 3))) for p in pieces]
    with tempfile.TemporaryDirectory() as scratch:
        for name, make in files(real["echr-0"]).items():

            def read(content: bytes, path: Path = Path(scratch, name)) -> None:
                path.write_bytes(content)
                with suppress(subsumo.SubsumoError):
                    sum(1 for _ in subsumo.read_documents(path))

            ratios.append(growth(name, read, make))
    print(f"Ten times the text takes at most {max(ratios):.1f} times as long.")


if __name__ == "__main__":
    main()
