"""The tables and the plot that say whether attention helps on the large sets."""

from collections.abc import Sequence
from pathlib import Path
from statistics import mean
from typing import Any

from . import article_runs, attention_runs, plots
from .lab import Figures, Lab
from .verdicts import Difference

# Each is a row with attention and the row that it is set against.
COMPARISONS = {
    "SPAM over SPM": ("spam", "spm"),
    "DPAM over DPM": ("dpam", "dpm"),
    "DPAM with examples over DPM": ("examples", "dpm"),
    "DPAM with shuffled definitions over DPM": ("shuffled", "dpm"),
    "DPAM over DPAM with shuffled definitions": ("dpam", "shuffled"),
    "DPAM with Eq. 2's added attention over DPM": ("added", "dpm"),
}
BY_FREQUENCY = "macro_f1", "rare_f1", "middle_f1", "common_f1", "rare_ap", "jaccard"
BY_SIZE = "macro_f1", "rare_f1"


def gather(lab: Lab) -> dict[str, Any]:
    full, curves = attention_runs.at_full_size(lab), attention_runs.by_size(lab)
    large = attention_runs.with_large_sets(lab)
    statistics = {name: article_runs.statistics_of(large, name) for name in full}
    curves = {name: {n or statistics[name]["train"]: rows for n, rows in own.items()} for name, own in curves.items()}
    on_the_curve = list(COMPARISONS.values())[:2]
    return {
        "statistics": statistics,
        "runs": full,
        "curves": curves,
        "gains": {
            name: {text: _gains(rows, *pair, BY_FREQUENCY) for text, pair in COMPARISONS.items()}
            for name, rows in full.items()
        },
        "gains_by_size": {
            name: {n: [g for pair in on_the_curve for g in _gains(rows, *pair, BY_SIZE)] for n, rows in own.items()}
            for name, own in curves.items()
        },
    }


def _gains(rows: dict[str, list[Figures]], better: str, worse: str, figures: Sequence[str]) -> list[Difference]:
    return [Difference.paired(*([run[figure] for run in rows[row]] for row in (better, worse))) for figure in figures]


def draw(results: dict[str, Any], path: Path) -> None:
    panels = {
        name: {
            row.upper(): {size: mean(run["macro_f1"] for run in rows[row]) for size, rows in by_size.items()}
            for row in attention_runs.ON_THE_CURVE
        }
        for name, by_size in results["curves"].items()
    }
    plots.curves(path, "Training cases", "Macro-F1", panels)
