"""The model card that is saved with a tagger."""

from subsumo.storage.card import Card
from subsumo.storage.folders import Manifest
from subsumo.text.language import named


def tagger_card(manifest: Manifest) -> Card:
    training, options, languages = manifest["training"], manifest["options"], named(manifest["scope"]["languages"])
    facts = {
        "Method": f"`{manifest['method']}`, seed {options['seed']}",
        "Labels": ", ".join(f"`{level}`" for level in manifest["scheme"]["levels"]),
        "Training corpus": f"{training['tokens']:,} tokens, {training['entities']:,} entities",
        "Unlabelled text": f"{training.get('unlabelled_tokens', 0):,} tokens",
        "Pretrained encoder": training.get("encoder") or "none",
    }
    for level, scores in manifest["validation"].items():
        facts[f"Validation, `{level}`"] = f"macro-F1 {scores['macro_f1']:.3f}, exact-span F1 {scores['span_f1']:.3f}"
    min_texts, count = options.get("min_texts", 1), len(manifest["classes"])
    classes = "one learned class" if count == 1 else f"{count:,} learned classes"
    return Card(
        "Subsumo entity tagger",
        f"It marks entities of {classes} in {languages}, for a person to check.",
        facts,
        f"It holds weights and words, each from at least {min_texts} of the texts that it learned from.",
    )
