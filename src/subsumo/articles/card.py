"""The model card that is saved with an article model."""

from subsumo.storage.folders import Manifest
from subsumo.text.language import NAMES


def model_card(manifest: Manifest, notes: str) -> str:
    training, scores = manifest["training"], manifest["validation"]
    languages = " and ".join(NAMES[language] for language in manifest["scope"]["languages"])
    card = f"""\
# Subsumo article model

It reads the facts of a case in {languages} and suggests which of {len(manifest["catalogue"]):,} articles apply,
for a person to check. It does not predict guilt, sentences, admissibility or violations.

| | |
|---|---|
| Method | `{manifest["method"]}`, seed {manifest["options"]["seed"]} |
| Statute version | {manifest["statute_version"] or "not stated"} |
| Training cases | {training["cases"]:,} |
| Scored on | {scores["cases"]:,} {scores["on"]} |
| Macro-F1 / micro-F1 / Jaccard | {scores["macro_f1"]:.3f} / {scores["micro_f1"]:.3f} / {scores["jaccard"]:.3f} |
| Calibration error | {scores["calibration_error"]:.3f} |

Those cases also helped to stop the training, so expect a little less on new ones.

It knows only the articles in `manifest.json`, as the courts of its training cases applied them, and repeats
those courts' habits. It holds weights, article ids, headings and a word list, and no case or statute text.
Each word is in at least {training["min_cases"]} of the texts that it learned from, or in a definition.
"""
    return f"{card}\n{notes.strip()}\n" if notes else card
