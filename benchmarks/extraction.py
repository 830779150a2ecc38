"""`subsumo extract`: its agreement with reference fields, its spans, and its speed beside `ingest`.

python benchmarks/extraction.py ../shared/data --reference DIR    # fields, against the labels in DIR
python benchmarks/extraction.py ../shared/data --whole            # every judgment: errors, spans, parties
python benchmarks/extraction.py ../shared/data --speed            # time and memory; run nothing else meanwhile

DIR has criminal.jsonl, civil.jsonl and echr.jsonl. A row names a judgment by `file` and 0-based `row`, and has the
fields of `extract`. The labels concern real people, and are not distributed.
"""

import argparse
import gzip
import json
import re
import subprocess
import sys
import tempfile
import unicodedata
from collections import Counter, defaultdict
from itertools import cycle, islice
from pathlib import Path

import subsumo
from subsumo.courts.prc.normalisation import squeeze
from subsumo.courts.prc.rulings import quantities

SENTENCE = "name", "charges", "penalty", "months", "probation_months", "fine"
SIZES = 500, 5_000
# A child inherits its parent's peak memory, so a small process starts the command.
LAUNCHER = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True)
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss)
"""


class Tally:
    def __init__(self, shows_misses):
        self.counts, self.shows_misses = defaultdict(Counter), shows_misses

    def add(self, measure, group, is_right, *miss):
        for name in group, "all":
            self.counts[measure, name].update(right=bool(is_right), all=1)
        if self.shows_misses and not is_right:
            print(measure, *miss)

    def show(self):
        for (measure, group), count in sorted(self.counts.items()):
            print(
                f"{measure:32}{group:10}{count['right']:>9,} of {count['all']:<9,}{count['right'] / count['all']:.1%}"
            )


def rows(path):
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as lines:
        yield from map(json.loads, lines)


def spelling(value):
    """Widths of brackets, spaces and the order of charges make no difference."""
    if isinstance(value, list):
        return sorted(map(spelling, value))
    return "".join(unicodedata.normalize("NFKC", value).split()) if isinstance(value, str) else value


def sums(awards):
    return sorted((award["currency"], round(award["amount"] or 0, 2)) for award in awards)


def totals(awards):
    return {code: round(sum(amount for own, amount in sums(awards) if own == code), 2) for code, _ in sums(awards)}


def compare(found, label, group, tally):
    place = f"{label['file']}:{label['row']}"
    for name in "court", "number", "date", "instance", "cause", "formation", "applications", "violated", "not_violated":
        if label.get(name) is not None:
            tally.add(name, group, spelling(found[name]) == spelling(label[name]), place, found[name], label[name])
    # The labels have one word for every order that ends a case without the merits.
    outcome = "procedural" if found["outcome"] == "inadmissible" and group == "civil" else found["outcome"]
    tally.add("outcome", group, outcome == label["outcome"], place, outcome, label["outcome"])
    ours, theirs = found["awards"], label["awards"]
    tally.add("awards, sum by sum", group, sums(ours) == sums(theirs), place, sums(ours), sums(theirs))
    tally.add("awards, in total", group, totals(ours) == totals(theirs), place)
    left = [[spelling(one[name]) for name in SENTENCE] for one in found["defendants"]]
    for one in label.get("defendants", ()):
        is_found = (wanted := [spelling(one[name]) for name in SENTENCE]) in left
        tally.add("defendant", group, is_found, place, wanted, [own for own in left if own[0] == wanted[0]])
        if is_found:
            left.remove(wanted)
    if "defendants" in label:
        names = {spelling(one["name"]) for one in label["defendants"]}
        tally.add("no defendant too many", group, all(own[0] in names for own in left), place)


def agreement(data, reference, tally):
    for group in "criminal", "civil", "echr":
        labels = {(label["file"], label["row"]): label for label in rows(reference / f"{group}.jsonl")}
        for file in sorted({file for file, _ in labels}):
            for number, row in enumerate(rows(data / file)):
                if label := labels.get((file, number)):
                    try:
                        found = subsumo.extract(row["text"])
                    except subsumo.SubsumoError:
                        found = subsumo.Extraction()
                    compare(found.to_dict(), label, group, tally)


def reads_back(path, value, written):
    """Whether a span's own text gives its value again. None where the value is a class, such as an outcome."""
    name, is_chinese = re.sub(r"\.\d+$", "", path).rpartition(".")[2], re.search("[\u4e00-\u9fff]", written)
    if name in ("name", "role", "number", "title", "applications", "opinions") and not written.isascii():
        return spelling(value) == spelling(written) if is_chinese else None
    if name in ("number", "title", "applications", "opinions") or (name == "court" and is_chinese):
        return squeeze(value) == squeeze(written)
    if name in ("months", "probation_months"):
        return (term := quantities.TERM.fullmatch(squeeze(written))) and quantities.months(term) == value
    if name in ("amount", "fine") and is_chinese:
        # A fine that the ruling does not combine spans the fines that it adds up.
        parts = re.split("罚金", squeeze(written))
        amounts = (quantities.amount(own) for part in parts if (own := quantities.SUM.search(part)))
        bare = quantities.NUMBER.fullmatch(squeeze(written))
        return sum(amounts) == value or (bare and quantities.value_of(bare[0]) == value)
    if name == "amount":
        return re.sub(r"\D", "", written).strip("0") == re.sub(r"\D", "", str(value)).strip("0")
    return None


def whole(data, tally):
    for file in sorted(data.glob("*.jsonl.gz")):
        group = re.sub(r"-\d|\.jsonl\.gz|prc-", "", file.name)
        for number, row in enumerate(rows(file)):
            text, place = row["text"], f"{file.name}:{number}"
            try:
                found = subsumo.extract(text)
            except subsumo.SubsumoError as error:  # Any other error ends the run.
                tally.add("taken for a judgment", group, False, place, error)
                found = subsumo.Extraction()
            else:
                tally.add("taken for a judgment", group, True)
            fields = found.to_dict()
            for path, span in found.spans.items():
                tally.add(
                    "span is a slice",
                    "prc" if "echr" not in group else "echr",
                    text[span.start : span.end] == span.text,
                )
                value = fields
                for step in path.split("."):
                    value = value[int(step) if step.isdigit() else step]
                if value is not None and (is_same := reads_back(path, value, span.text)) is not None:
                    tally.add(
                        "span gives its value",
                        "prc" if "echr" not in group else "echr",
                        is_same,
                        place,
                        path,
                        value,
                        span.text,
                    )
            # The publisher has "Missing" for a role that it does not know.
            for party in row.get("parties", ()):
                if party["role"] != "Missing" and party["name"] and party["name"] in text:
                    roles = [own.role for own in found.parties if spelling(own.name) == spelling(party["name"])]
                    tally.add(
                        "publisher's party",
                        "held out" if number % 7 == 0 else "developed",
                        party["role"] in roles,
                        place,
                    )


def measured(*arguments):
    """The processor's seconds and the peak megabytes of one command."""
    command = [sys.executable, "-c", LAUNCHER, sys.executable, "-m", "subsumo", *map(str, arguments)]
    seconds, kilobytes = map(float, subprocess.run(command, capture_output=True, check=True).stdout.split())
    return seconds, kilobytes / 1024


def speed(data):
    """Six in ten are civil, three criminal and one from Strasbourg, about as in the data."""
    names = "prc-civil-0", "prc-criminal-0", "echr-0"
    with tempfile.TemporaryDirectory() as folder:
        for size in SIZES:
            sources = [cycle(rows(data / f"{name}.jsonl.gz")) for name in names]
            with Path(folder, f"{size}.jsonl").open("w", encoding="utf-8") as file:
                for number, source in enumerate(islice(cycle([0, 0, 1, 0, 0, 1, 0, 0, 1, 2]), size)):
                    print(json.dumps({"id": number, "text": next(sources[source])["text"]}), file=file)
        for command, ending in ("extract", "xlsx"), ("ingest", "jsonl"), ("extract", "jsonl"):
            few, many = (measured(command, f"{folder}/{size}.jsonl", "-o", f"{folder}/out.{ending}") for size in SIZES)
            runs = ", ".join(
                f"{n:,} in {s:.1f} s and {mb:.0f} MB" for n, (s, mb) in zip(SIZES, (few, many), strict=True)
            )
            print(f"{command} to {ending}: {runs}; {many[0] / few[0]:.1f} and {many[1] / few[1]:.2f} times", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--reference", type=Path, metavar="DIR")
    parser.add_argument("--whole", action="store_true")
    parser.add_argument("--speed", action="store_true")
    parser.add_argument("--misses", action="store_true", help="Print each disagreement.")
    options = parser.parse_args()
    judgments, results = options.data / "judgments", Tally(options.misses)
    if options.reference:
        agreement(judgments, options.reference, results)
    if options.whole:
        whole(judgments, results)
    results.show()
    if options.speed:
        speed(judgments)
