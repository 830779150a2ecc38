"""A Markdown page for each paper, and its plots, from the results alone."""

from collections.abc import Sequence
from pathlib import Path
from statistics import mean, stdev

import jinja2

from . import dpam_page, entities_page, plots
from .lab import Figures, Lab
from .verdicts import short

PAGES = {"dpam": dpam_page, "entities": entities_page}


def write_page(lab: Lab, name: str, folder: Path) -> None:
    results = PAGES[name].gather(lab)
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    templates.filters |= {"short": short, "spread": _spread, "cells": _cells, "count": "{:,.0f}".format}
    templates.filters["mean"] = lambda runs, figure: f"{mean(run[figure] for run in runs):.1f}"
    text = templates.get_template(f"{name}.md.jinja").render(results, scale=lab.scale, names=plots.NAMES)
    folder.mkdir(parents=True, exist_ok=True)
    PAGES[name].draw(lab, results, folder)
    (folder / f"{name}.md").write_text(text, encoding="utf-8")


def _cells(run: Figures, figures: Sequence[str], separator: str = " | ", digits: int = 3) -> str:
    return separator.join(short(run[figure], digits) if figure in run else "" for figure in figures)


def _spread(runs: Sequence[Figures], figures: Sequence[str]) -> str:
    """Each figure's mean over the seeds, and its standard deviation."""
    columns = ([run[figure] for run in runs] for figure in figures)
    return " | ".join(short(mean(own)) + (f" ± {short(stdev(own))}" if len(own) > 1 else "") for own in columns)
