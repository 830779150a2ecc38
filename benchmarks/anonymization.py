"""How much the anonymiser hides, how much it leaves, and what that does to the suggested articles.

python benchmarks/anonymization.py ../shared/data civil tab offences
python benchmarks/anonymization.py ../shared/data names --reference names.jsonl
python benchmarks/anonymization.py ../shared/data presidio --python PYTHON_WITH_PRESIDIO

`names` needs model-labelled rows with "file", "row", "private", "court" and "other_officials". Only judgments whose
index in their file is a multiple of 7 are scored, and `legal-zh` learned from none of those.
"""

import argparse
import gzip
import json
import re
import subprocess
from collections import Counter, defaultdict
from pathlib import Path

import subsumo

HELD_OUT = 7
PRESIDIO = """
import json, sys
from presidio_analyzer import AnalyzerEngine
from presidio_analyzer.nlp_engine import SpacyNlpEngine
engine = AnalyzerEngine(nlp_engine=SpacyNlpEngine(models=[{"lang_code": "en", "model_name": "en_core_web_sm"}]))
kinds = [kind for kind in engine.get_supported_entities() if kind != "EMAIL_ADDRESS"]  # That one goes online.
json.dump([[(r.start, r.end) for r in engine.analyze(text, "en", kinds)] for text in json.load(sys.stdin)], sys.stdout)
"""


def rows(path):
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as file:
        return [json.loads(line) for line in file]


def hidden_in(text, **options):
    """The offsets of the characters that are replaced."""
    return {at for one in subsumo.anonymize(text, **options).replacements for at in range(one.start, one.end)}


def places(name, text):
    return [set(range(*found.span())) for found in re.finditer(re.escape(name), text)]


def is_gone(name, text, hidden):
    """Whether every character of the name is replaced, at every place where it stands."""
    return all(place <= hidden for place in places(name, text))


def share(hits):
    return f"{sum(hits) / max(len(hits), 1):.1%} of {len(hits):,}"


def names(data, reference):
    files, hits = {}, defaultdict(list)
    for labelled in rows(reference):
        if (file := labelled["file"].partition(".")[0]) not in files:
            files[file] = rows(data / f"judgments/{file}.jsonl.gz")
        text = files[file][labelled["row"]]["text"]
        hidden = hidden_in(text)
        hits["private names gone"] += [is_gone(name, text, hidden) for name in labelled["private"]]
        for group, title in ("court", "judges and clerks stay"), ("other_officials", "prosecutors and lawyers stay"):
            hits[title] += [not any(place & hidden for place in places(name, text)) for name in labelled[group]]
        listed = [name for group in ("private", "masked", "court", "other_officials") for name in labelled[group]]
        named = {at for name in listed for place in places(name, text) for at in place}
        people = [one for one in subsumo.anonymize(text).replacements if one.kind == "person"]
        hits["replaced people are labelled names"] += [set(range(one.start, one.end)) <= named for one in people]
    return {title: share(own) for title, own in hits.items()}


def civil(data):
    """The publisher's private parties, other than those that it masked or that the text does not have."""
    hits = []
    for row in (row for n in range(2) for row in rows(data / f"judgments/prc-civil-{n}.jsonl.gz")[::HELD_OUT]):
        hidden = hidden_in(text := row["text"])
        people = {party["name"] for party in row["parties"] if party["kind"] == "Person"}
        hits += [is_gone(name, text, hidden) for name in people if name in text and not re.search("[某×xX*]", name)]
    return {"private parties gone": share(hits)}


def tab_scores(documents, hidden):
    """An identifier is hidden if all the letters and digits of all its marked mentions are."""
    entities, mentions, characters = defaultdict(list), defaultdict(list), Counter()
    for document, own in zip(documents, hidden, strict=True):
        text, needed, by_entity = document["text"], set(), defaultdict(list)
        for mention in (mention for mention in document["entities"] if mention["identifier"] != "NO_MASK"):
            needed.update(span := range(mention["start"], mention["end"]))
            mentions[mention["identifier"]].append(is_hidden := all(at in own for at in span if text[at].isalnum()))
            by_entity[mention["entity"]].append((mention["identifier"], is_hidden))
        for marked in by_entity.values():
            entities[min(kind for kind, _ in marked)].append(all(is_hidden for _, is_hidden in marked))
        characters.update(at in needed for at in own)
    return {
        **{f"{kind.lower()} identifiers hidden": share(entities[kind]) for kind in ("DIRECT", "QUASI")},
        **{f"{kind.lower()} mentions hidden": share(mentions[kind]) for kind in ("DIRECT", "QUASI")},
        "hidden characters that needed it": share(list(characters.elements())),
    }


def tab(data, part="test"):
    documents = rows(data / f"entities/tab/{part}.jsonl.gz")
    return tab_scores(documents, [hidden_in(document["text"], level="strict") for document in documents])


def presidio(data, python):
    documents = rows(data / "entities/tab/test.jsonl.gz")
    texts = json.dumps([document["text"] for document in documents])
    found = json.loads(subprocess.run([python, "-c", PRESIDIO], input=texts, text=True, stdout=-1, check=True).stdout)
    return tab_scores(documents, [{at for span in spans for at in range(*span)} for spans in found])


def offences(data):
    texts, model = (
        [row["text"] for row in rows(data / "cases/offences/test.jsonl.gz")],
        subsumo.Analyzer("prc-criminal"),
    )
    for step in "explain", "tag", "values":  # None of them bears on the articles.
        del model.steps[step]

    def first(text):
        return [article.id for article in model(text).articles[:1]]

    before = list(map(first, texts))
    return {
        f"first article changes at {level}": share(
            [first(subsumo.anonymize(text, level=level).text) != own for text, own in zip(texts, before, strict=True)]
        )
        for level in ("court", "strict")
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("parts", nargs="+", choices=["names", "civil", "tab", "presidio", "offences"])
    parser.add_argument("--reference", type=Path)
    parser.add_argument("--python")
    arguments = parser.parse_args()
    for part in arguments.parts:
        more = {"names": [arguments.reference], "presidio": [arguments.python]}.get(part, [])
        for title, figure in globals()[part](arguments.data, *more).items():
            print(f"{part}: {title}: {figure}", flush=True)


if __name__ == "__main__":
    main()
