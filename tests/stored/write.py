"""Write this release's fixtures, from invented data, when a stored format gains a version. Never rewrite older ones.

PYTHONPATH=tests python tests/stored/write.py tests/stored/format-N
"""

import json
import sys
from pathlib import Path

from support import invented, invented_entities

from subsumo import Case
from subsumo.articles import BSVM, DPAM, Joined
from subsumo.entities import KNN, Distilled

TEXTS = [case.text for case in invented.cases(3, seed=7)]
SENTENCES = "The judge of the Court of Cassation read art. 5 of the Code to the applicant in the supreme court."


def write_taggers(folder):
    quick = Distilled(encoder="none", width=8, epochs=12, learning_rate=0.02)
    for tagger in quick, KNN():
        tagger.fit(invented_entities.corpus()).save(folder / tagger.method)
        yield tagger.method, {"entities": [mention.to_dict() for mention in tagger.predict([SENTENCES])[0]]}


def write_article_models(folder):
    quick = invented.QUICK | {"embedding_width": 8, "filters": 8}
    plain = Joined(**quick), DPAM(**quick), BSVM(embedding_width=8)
    models = {model.method: model.fit(invented.cases(), catalogue=invented.catalogue()) for model in plain}
    models["written"] = Joined(**quick).fit(invented.cases(), catalogue=invented.written_catalogue())
    models["adapted"] = models["written"].adapted([Case(id=1, text=TEXTS[0], articles=["added"])])
    for name, model in models.items():
        model.save(folder / name)
        found = {"probabilities": model.predict_proba(TEXTS).round(6).tolist(), "articles": model.predict(TEXTS)}
        yield name, found | {"fingerprint": model.fingerprint_}


if __name__ == "__main__":
    target = Path(sys.argv[1])
    expected = {"texts": TEXTS, "sentences": SENTENCES, **dict(write_taggers(target))}
    expected |= dict(write_article_models(target))
    (target / "expected.json").write_text(json.dumps(expected, ensure_ascii=False) + "\n", encoding="utf-8")
