"""The model card that is saved with an article model."""

from subsumo.storage.card import Card
from subsumo.storage.folders import Manifest
from subsumo.text.language import named

_PURPOSE = """\
It reads the facts of a case in {languages} and suggests which of {articles:,} articles apply,
for a person to check. It does not predict guilt, sentences, admissibility or violations."""
_CAVEATS = """\
Those cases also helped to stop the training, so expect a little less on new ones.

It knows only the articles in `manifest.json`, as the courts of its training cases applied them, and repeats
those courts' habits. It holds weights, article ids, headings, summaries and a word list, and no case or
statute text. Each word is in at least {min_cases} of the texts that it learned from, or in the catalogue."""

_FURTHER_ROWS = {
    "written": "Examples in the catalogue",
    "cited": "Judgments that their own citations labelled",
    "corrections": "Corrected cases that it was adapted to, after the scores below",
}


def model_card(manifest: Manifest) -> Card:
    training, scores = manifest["training"], manifest["validation"]
    facts = {
        "Method": f"`{manifest['method']}`, seed {manifest['options']['seed']}",
        "Statute version": manifest["statute_version"] or "not stated",
        "Training cases": f"{training['cases'] - training.get('written', 0) - training.get('cited', 0):,}",
        **{name: f"{training[key]:,}" for key, name in _FURTHER_ROWS.items() if key in training},
        "Scored on": f"{scores['cases']:,} {scores['on']}",
        "Macro-F1 / micro-F1 / Jaccard": " / ".join(f"{scores[n]:.3f}" for n in ("macro_f1", "micro_f1", "jaccard")),
        "Calibration error": f"{scores['calibration_error']:.3f}",
    }
    purpose = _PURPOSE.format(languages=named(manifest["scope"]["languages"]), articles=len(manifest["catalogue"]))
    return Card("Subsumo article model", purpose, facts, _CAVEATS.format(min_cases=training["min_cases"]))
