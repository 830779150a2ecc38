"""The base install as a newcomer gets it: whether it answers outside the checkout, and how large it is."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import venv
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from speed.bench import Bench, Row

CHECKOUT = Path(__file__).resolve().parents[2]
# Invented cases from examples/, each with the model that should answer and an article that it should choose.
CASES = {
    "theft.txt": ("prc-criminal", "264"),
    "loan.txt": ("prc-civil", "民法典:675"),
    "detention.txt": ("echr", "3"),
}
JUDGMENT, ACCUSED, VICTIM = "judgments/burglary.txt", "赵青禾", "钱望山"


def installs(bench: Bench) -> Iterator[Row]:
    """The wheel has the checkout as it stands, and the git URL its last commit. Both need the package index."""
    with tempfile.TemporaryDirectory() as folder:
        pip("wheel", "--no-deps", "--wheel-dir", folder, CHECKOUT)
        [wheel] = Path(folder).glob("*.whl")
        yield installed("The base install from a wheel, MB", wheel)
    # Bytecode takes most of an install's time, and the first row has counted it.
    yield installed("The same from a git URL, without bytecode, MB", "--no-compile", f"git+{CHECKOUT.as_uri()}")


def installed(what: str, *arguments: object) -> Row:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        venv.create(environment := folder / "environment", symlinks=True)
        pip("--python", environment / "bin/python", "install", *arguments)
        [packages] = environment.glob("lib/*/site-packages")
        whole, own = megabytes(packages), megabytes(packages / "subsumo")
        expect("PyTorch in the base install", (packages / "torch").exists(), False)
        shutil.copytree(CHECKOUT / "examples", folder / "examples")
        check_answers(environment / "bin/subsumo", folder / "examples")
    return Row(what, f"{whole:.0f}", f"Subsumo and its models alone: {own:.0f}", "")


def check_answers(command: Path, examples: Path) -> None:
    def rows(*arguments: str) -> list[Any]:
        output = run(command, *arguments, "--format", "json", cwd=examples)
        return [json.loads(line) for line in output.splitlines()]

    for (name, (model, article)), analysis in zip(CASES.items(), rows("analyze", *CASES), strict=True):
        expect(f"The model for {name}", analysis["model"], model)
        expect(f"Article {article} for {name}", article in [own["id"] for own in analysis["articles"]], True)
    [fields] = rows("extract", JUDGMENT)
    sentences = [(own["name"], own["charges"], own["months"], own["fine"]) for own in fields["defendants"]]
    expect("The judgment's fields", (fields["date"], sentences), ("2023-04-12", [(ACCUSED, ["盗窃罪"], 10, 3000)]))
    [copy] = rows("anonymize", JUDGMENT)
    left = [word for word in (ACCUSED, VICTIM, "柳树村12号", "有期徒刑十个月") if word in copy["text"]]
    expect("What the copy keeps", left, ["有期徒刑十个月"])


def expect(what: str, found: object, wanted: object) -> None:
    if found != wanted:
        raise SystemExit(f"{what}: {found!r}, and not {wanted!r}")


def pip(*arguments: object) -> None:
    run(sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check", *arguments)


def run(*command: object, cwd: Path | None = None) -> bytes:
    """Without PYTHONPATH, which could lead back to the checkout."""
    variables = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    return subprocess.run(list(map(str, command)), cwd=cwd, env=variables, stdout=subprocess.PIPE, check=True).stdout


def megabytes(folder: Path) -> float:
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file()) / 1e6
