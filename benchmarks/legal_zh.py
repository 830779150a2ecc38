"""`legal-zh` on held-out sentences and judgments, beside a CRF that is trained on the same corpus.

python benchmarks/legal_zh.py ../shared/data --reference entities-zh.jsonl --crf /tmp/crf

The reference has model-labelled rows with "file", "row" and "entities", each a "text" and its YAGO "class". The CRF is
trained unless its folder exists.
"""

import argparse
import re
import sys
import time
from pathlib import Path
from unittest import mock

from anonymization import HELD_OUT, rows

import subsumo
from subsumo.entities import CRF, Ontology, compare
from subsumo.entities.baselines import crf
from subsumo.entities.people.chinese import with_roles

sys.path.insert(0, str(Path(__file__).parents[1] / "scripts"))
from bundling.chinese_entities import corpus
from bundling.invented_names import NameMaker

CRF_EPOCHS = 4


def people(row):
    return [(one["start"], one["end"]) for one in row["entities"] if one["labels"]["label"] == "Nh"]


def with_full_names(row, maker):
    """The sentence with an invented full name for each masked one, wherever it stands, and its people's new spans."""
    text, spans = row["text"], people(row)
    invented = {name: maker.full() for name in sorted({text[a:b] for a, b in spans}) if re.search("[某×xX＊]", name)}
    pattern = "|".join(map(re.escape, sorted(invented, key=len, reverse=True))) or "(?!)"
    edits = [(*found.span(), invented[found[0]]) for found in re.finditer(pattern, text)]

    def moved(offset):
        return offset + sum(len(new) - (end - start) for start, end, new in edits if end <= offset)

    return re.sub(pattern, lambda found: invented[found[0]], text), [(moved(a), moved(b)) for a, b in spans]


def people_scores(tagger, sentences):
    """Exact spans."""
    gold = {(n, *span) for n, (_, spans) in enumerate(sentences) for span in spans}
    mentions = enumerate(tagger.predict([text for text, _ in sentences]))
    found = {(n, m.start, m.end) for n, own in mentions for m in own if m.labels["nerc"] == "Person"}
    return (
        f"recall {len(gold & found) / len(gold):.1%}, precision {len(gold & found) / len(found):.1%}, of {len(gold):,}"
    )


def cail2022(data, offset=0):
    """The held-out sentences as they are written, and with full names. An `offset` of 1 gives the validation ones."""
    held_out = rows(data / "entities/cail2022/train.jsonl.gz")[offset::HELD_OUT]
    civil = rows(data / "judgments/prc-civil-0.jsonl.gz")[::HELD_OUT]
    maker = NameMaker((party["name"] for row in civil for party in row["parties"]), seed=1)
    return {
        "as written": [(row["text"], people(row)) for row in held_out],
        "with full names": [with_full_names(row, maker) for row in held_out],
    }


def labelled_judgments(data, reference):
    files = {}
    for labelled in rows(reference):
        if (file := labelled["file"].partition(".")[0]) not in files:
            files[file] = rows(data / f"judgments/{file}.jsonl.gz")
        text, classes = files[file][labelled["row"]]["text"], {e["text"]: e["class"] for e in labelled["entities"]}
        found = re.finditer("|".join(map(re.escape, sorted(classes, key=len, reverse=True))), text)
        mentions = (
            subsumo.Mention(start=m.start(), end=m.end(), text=m[0], labels=Ontology.load().labels(classes[m[0]]))
            for m in found
        )
        yield subsumo.Annotated(id=f"{file}:{labelled['row']}", text=text, entities=tuple(mentions))


def trained_crf(data, folder):
    if not folder.exists():
        # L-BFGS would take hours on six million characters, so it takes the passive-aggressive steps of a large scheme.
        with mock.patch.object(crf, "_MOST_TAGS_FOR_LBFGS", 0):
            CRF(epochs=CRF_EPOCHS).fit(corpus(data)).save(folder)
    return subsumo.load(folder)


def speeds(taggers, texts):
    """Characters a second of CPU time. They take turns, and each one's best of five runs counts."""
    seconds = {name: [] for name in taggers}
    for _ in range(5):
        for name, tagger in taggers.items():
            start = time.process_time()
            tagger.predict(texts)
            seconds[name].append(time.process_time() - start)
    return {name: round(sum(map(len, texts)) / min(own)) for name, own in seconds.items()}


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--reference", type=Path, required=True)
    parser.add_argument("--crf", type=Path, required=True)
    arguments = parser.parse_args()
    data, gold = arguments.data, list(labelled_judgments(arguments.data, arguments.reference))
    texts = [row["text"] for row in rows(data / "judgments/prc.jsonl.gz")[:: 10 * HELD_OUT]]
    sentences, baseline = cail2022(data), trained_crf(data, arguments.crf)
    taggers = {"legal-zh": subsumo.load("legal-zh"), "CRF": baseline}
    for name, tagger in taggers.items():
        for form, own in sentences.items():
            print(f"{name}: cail2022 {form}: {people_scores(tagger, own)}")
        print(f"{name}: judgments: {tagger.evaluate(gold).headline()}")
    print(f"Characters a second: {speeds(taggers, texts)}")
    completed = [
        subsumo.Annotated(id=one.id, text=one.text, entities=tuple(with_roles(one.text, one.entities)))
        for one in baseline.tag(gold)
    ]
    print(f"CRF with the document's roles: judgments: {compare(gold, completed).headline()}")


if __name__ == "__main__":
    main()
