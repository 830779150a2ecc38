"""The tables that come with Subsumo."""

from importlib.resources import files


def packaged_rows(package: str, name: str) -> list[list[str]]:
    """The cells of a TSV file in one of Subsumo's packages, without its header."""
    _, *lines = files(package).joinpath(name).read_text(encoding="utf-8").splitlines()
    return [line.split("\t") for line in lines]
