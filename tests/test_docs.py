"""The docstrings' examples run, every public name is documented, and the references are current."""

import doctest
import re
import runpy
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

import pytest

import subsumo

ROOT, PACKAGE = Path(__file__).parents[1], Path(subsumo.__file__).parent
reference = SimpleNamespace(**runpy.run_path(str(ROOT / "scripts/write_reference.py")))


def examples():
    for path in sorted(PACKAGE.rglob("*.py")):
        if b">>> " in path.read_bytes():
            name = ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__")
            found = doctest.DocTestFinder().find(import_module(name), extraglobs={"subsumo": subsumo})
            yield from (test for test in found if test.examples)


@pytest.mark.parametrize("example", list(examples()), ids=lambda example: example.name)
def test_an_example_gives_what_it_shows(example, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    report = []
    runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
    assert not runner.run(example, out=report.append).failed, "".join(report)


def gaps_in(value):
    """What the docstrings of a function, or of a class and its members, leave out."""
    bases = reference.bases(value)
    # A class may leave an inherited parameter to its base, but needs an example of its own.
    yield from gaps(value.__qualname__, value, value.__doc__ or "", [base.__doc__ or "" for base in bases])
    for base in bases:
        for name, member in reference.members(base).items():
            # An override may leave everything to the method that it overrides.
            written = "\n".join(vars(kind)[name].__doc__ or "" for kind in bases if name in reference.members(kind))
            if not reference.is_property(member):
                yield from gaps(member.__qualname__, member, written, [])
            elif not written.strip():
                yield f"{base.__qualname__}.{name} has no docstring"


def gaps(name, function, docstring, inherited):
    if ">>> " not in docstring:
        yield f"{name} has no example"
    if "**options" in docstring and "AnalysisOptions" in docstring:
        inherited = [*inherited, subsumo.AnalysisOptions.__doc__]
    named = re.findall(r"^ +\*{0,2}(\w+): ", "\n".join([docstring, *inherited]), re.MULTILINE)
    if missing := [parameter.name for parameter in reference.parameters(function) if parameter.name not in named]:
        yield f"{name} does not describe {', '.join(missing)}"


@pytest.mark.parametrize("name", reference.public_objects())
def test_a_public_name_has_an_example_and_describes_its_parameters(name):
    found = list(gaps_in(reference.public_objects()[name]))
    assert not found, "\n".join(found)


def test_a_gap_in_a_docstring_is_noticed():
    def fine(amount, *, currency):
        """Args:
        amount: How much. The currency is only mentioned.
        """

    fine.__qualname__ = "fine"
    assert list(gaps_in(fine)) == ["fine has no example", "fine does not describe currency"]


@pytest.mark.parametrize("page", ["commands.md", "python.md"])
def test_the_reference_is_current(page):
    is_current = (reference.FOLDER / page).read_text(encoding="utf-8") == reference.pages()[page]
    assert is_current, "Run python scripts/write_reference.py."
