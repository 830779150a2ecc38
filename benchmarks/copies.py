"""Whether .doc, .rtf, PDF and scanned copies of twenty real judgments give the articles that their text does.

python benchmarks/copies.py ../shared/data

It needs LibreOffice, a Chinese font and the `ocr` extra. The judgments are the shortest that are over 1,200 characters
in Chinese and over 5,000 in English, since OCR is slow. A scan is the PDF at 200 dpi in grey, with each page turned by
up to a degree, and stored as JPEG.
"""

import argparse
import gzip
import json
import random
import subprocess
import tempfile
import time
import warnings
from pathlib import Path

import pypdfium2
from PIL import Image

import subsumo
from subsumo.courts import read_judgment

# How many of each set, and their least length.
SETS = {"prc-gold": (15, 1200), "echr-gold": (5, 5000)}
DPI = 200


def judgments(folder: Path) -> list[str]:
    chosen = []
    for name, (count, shortest) in SETS.items():
        with gzip.open(folder / f"{name}.jsonl.gz", "rt", encoding="utf-8") as lines:
            texts = sorted((text for line in lines if len(text := json.loads(line)["text"]) > shortest), key=len)
        chosen += [text for text in texts[:100] if getattr(read_judgment(text), "articles", ())][:count]
    return chosen


def scan(pdf: Path, turns: random.Random) -> int:
    pages = [
        page.render(scale=DPI / 72, grayscale=True)
        .to_pil()
        .rotate(turns.uniform(-1, 1), Image.Resampling.BICUBIC, fillcolor=255)
        for page in pypdfium2.PdfDocument(pdf)
    ]
    pages[0].save(pdf.with_suffix(".scan.pdf"), save_all=True, append_images=pages[1:], resolution=DPI)
    return len(pages)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    texts = judgments(parser.parse_args().data / "judgments")
    warnings.simplefilter("ignore", subsumo.errors.SubsumoWarning)
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, f"{number}.txt") for number in range(len(texts))]
        for file, text in zip(files, texts, strict=True):
            file.write_text(text, encoding="utf-8-sig")
        for format_ in "doc", "rtf", "pdf":
            command = ["soffice", "--headless", "--convert-to", format_, "--outdir", folder, *files]
            subprocess.run(command, check=True, capture_output=True)
        turns = random.Random(0)
        print(sum(scan(file.with_suffix(".pdf"), turns) for file in files), "pages")
        copies = {}
        for ending in ".doc", ".rtf", ".pdf", ".scan.pdf":
            start = time.process_time()
            copies[ending] = [copy.text for copy in subsumo.read_documents(file.with_suffix(ending) for file in files)]
            print(f"{ending}: read in {time.process_time() - start:.1f} s of processor time", flush=True)
    originals = list(map(subsumo.analyze, texts))
    for ending, read in copies.items():
        pairs = list(zip(originals, map(subsumo.analyze, read), strict=True))
        for field in "applied", "articles":
            ids = [[{article.id for article in getattr(analysis, field)} for analysis in pair] for pair in pairs]
            others = {number: sorted(own ^ copied) for number, (own, copied) in enumerate(ids) if own != copied}
            print(f"{ending}: the same {field} in {len(pairs) - len(others)} of {len(pairs)}", others or "")


if __name__ == "__main__":
    main()
