"""Invented cases as a workspace keeps them."""

from subsumo.workspace.cases import KeptCase
from subsumo.workspace.work import Heading, Work


def headings(*ids):
    return tuple(Heading(id_) for id_ in ids)


def review(accepted=(), rejected=(), shown=(), models=("toy",)):
    return Work(accepted=headings(*accepted), rejected=headings(*rejected), shown=tuple(shown), models=tuple(models))


def keep(workspace, text, work=None, *, name="a case", suggested=()):
    """Add a case, review it if there is `work`, and return its number."""
    [(number, _)] = workspace.cases.add([KeptCase(name=name, text=text, suggested=tuple(suggested))])
    if work:
        workspace.cases.save(number, workspace.cases.get(number).revision, work)
    return number
