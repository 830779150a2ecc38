"""The pages' plots."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import mean, stdev

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

NAMES = {
    "accuracy": "Accuracy",
    "macro_p": "Macro-P",
    "macro_r": "Macro-R",
    "macro_f1": "Macro-F1",
    "micro_f1": "Micro-F1",
    "jaccard": "Jaccard",
}
_MARKERS = "osv^D<>"

Series = Mapping[str, Sequence[float]]


def lines(path: Path, x: Sequence[int], x_label: str, panels: Mapping[str, Series]) -> None:
    figure, axes = _panels(panels)
    for plot, series in zip(axes, panels.values(), strict=True):
        for marker, (name, values) in zip(_MARKERS, series.items(), strict=False):
            plot.plot(x, values, marker=marker, markersize=4, label=name)
        plot.set(xlabel=x_label, xticks=x)
    _save(figure, path)


def curves(path: Path, x_label: str, y_label: str, panels: Mapping[str, Mapping[str, Mapping[int, float]]]) -> None:
    """Learning curves, each panel with sizes of its own on a logarithmic axis."""
    figure, axes = _panels(panels, width=4.2)
    for plot, series in zip(axes, panels.values(), strict=True):
        for marker, (name, points) in zip(_MARKERS, series.items(), strict=False):
            plot.plot(list(points), list(points.values()), marker=marker, markersize=4, label=name)
        plot.set(xlabel=x_label, ylabel=y_label, xscale="log")
        plot.set_xticks(list(points), map("{:,}".format, points))
        plot.minorticks_off()
    _save(figure, path)


def bars(path: Path, groups: Sequence[str], panels: Mapping[str, Mapping[str, Sequence[Sequence[float]]]]) -> None:
    """Each bar is the mean of its repeats, with their standard deviation."""
    figure, axes = _panels(panels, width=4.2)
    for plot, series in zip(axes, panels.values(), strict=True):
        width = 0.8 / len(series)
        for number, (name, repeats) in enumerate(series.items()):
            places = np.arange(len(groups)) + (number - (len(series) - 1) / 2) * width
            spreads = [stdev(values) if len(values) > 1 else 0 for values in repeats]
            plot.bar(places, list(map(mean, repeats)), width, yerr=spreads, label=name, error_kw={"linewidth": 0.8})
        plot.set_xticks(range(len(groups)), groups)
    _save(figure, path)


def histograms(path: Path, x_label: str, y_label: str, panels: Series, *, first: int) -> None:
    figure, axes = _panels(panels, width=4.2)
    for plot, values in zip(axes, panels.values(), strict=True):
        plot.bar(range(first, first + len(values)), values)
        plot.set(xlabel=x_label, ylabel=y_label)
        plot.locator_params("x", integer=True)
    _save(figure, path)


def _panels(titles: Mapping[str, object], width: float = 3.2) -> tuple[Figure, list[Axes]]:
    figure = Figure((max(width * len(titles), 5), 3.2), layout="constrained")
    axes = list(figure.subplots(1, len(titles), squeeze=False)[0])
    for plot, title in zip(axes, titles, strict=True):
        plot.set(title=NAMES.get(title, title), axisbelow=True)
        plot.grid(axis="y", alpha=0.3)
        plot.spines[["top", "right"]].set_visible(False)
    return figure, axes


def _save(figure: Figure, path: Path) -> None:
    handles, names = figure.axes[0].get_legend_handles_labels()
    if len(names) > 1:
        figure.legend(handles, names, loc="outside lower center", ncols=len(names), frameon=False)
    figure.savefig(path, dpi=80, metadata={"Software": None})
