"""The model card that is saved with a tagger."""

from subsumo.storage.folders import Manifest
from subsumo.text.language import NAMES


def tagger_card(manifest: Manifest, notes: str) -> str:
    training, options = manifest["training"], manifest["options"]
    languages = " and ".join(NAMES[language] for language in manifest["scope"]["languages"])
    scores = "".join(
        f"| Validation, `{level}` | macro-F1 {figures['macro_f1']:.3f}, exact-span F1 {figures['span_f1']:.3f} |\n"
        for level, figures in manifest["validation"].items()
    )
    card = f"""\
# Subsumo entity tagger

It marks entities of {len(manifest["classes"]):,} learned classes in {languages}, for a person to check.

| | |
|---|---|
| Method | `{manifest["method"]}`, seed {options["seed"]} |
| Labels | {", ".join(f"`{level}`" for level in manifest["scheme"]["levels"])} |
| Training corpus | {training["tokens"]:,} tokens, {training["entities"]:,} entities |
| Unlabelled text | {training.get("unlabelled_tokens", 0):,} tokens |
| Pretrained encoder | {training.get("encoder") or "none"} |
{scores}
It holds weights and words, each from at least {options.get("min_texts", 1)} of the texts that it learned from.
"""
    return f"{card}\n{notes.strip()}\n" if notes else card
