"""The cases here are invented."""

import numpy as np
import pytest

import subsumo
from subsumo import Case, Index
from subsumo.precedents.ranking import Ranking
from subsumo.precedents.term_vectors import entries, term_vector

COLUMNS, OFFENCES = ("264", "266", "67", "52", "53"), ("264", "266")
LIKELY = dict(zip(COLUMNS, [0.95, 0.02, 0.9, 0.9, 0.9], strict=True))
TERMS = term_vector("被告人取得财物。")
SAME_CHARGE, SAME_CIRCUMSTANCES, BOTH = 1, 2, 3


def vector(articles):
    return entries([COLUMNS.index(id_) for id_ in articles], np.full(len(articles), len(articles) ** -0.5))


def test_the_charge_comes_before_the_circumstances_if_the_model_tells_them_apart():
    cases = {SAME_CHARGE: ["264"], SAME_CIRCUMSTANCES: ["266", "67", "52", "53"], BOTH: ["264", "67", "52", "53"]}
    rows = [(number, "\n".join(own), TERMS.tobytes(), vector(own).tobytes()) for number, own in cases.items()]
    ranking = Ranking(rows, len(COLUMNS))

    def ranked(**options):
        return dict(ranking.closest(TERMS, LIKELY, vector(cases[BOTH]), 3, **options))

    by_charge = ranked(core=OFFENCES, columns=COLUMNS)
    assert list(by_charge) == [BOTH, SAME_CHARGE, SAME_CIRCUMSTANCES]
    assert by_charge[BOTH] == pytest.approx(1, abs=0.06)
    assert list(ranked()) == [BOTH, SAME_CIRCUMSTANCES, SAME_CHARGE]
    assert ranked(core=OFFENCES, columns=COLUMNS) == by_charge


def test_a_theft_finds_a_theft_before_a_fraud_with_the_same_surrender_and_fine(tmp_path):
    after = "案发后被告人主动投案，如实供述罪行，并退赔被害人损失。"
    cases = [
        Case(id="fraud", text=f"被告人谎称代办入学，骗取学费。{after}", articles=("266", "67", "52", "53", "64")),
        Case(id="theft", text="甲某深夜翻墙进入仓库，偷走电缆两卷。", articles=("264",)),
    ]
    (index := Index(tmp_path / "index")).add(cases, model := subsumo.load("prc-criminal"))
    found = index.search(f"被告人在网吧趁他人熟睡，窃取手机一部，价值3000元。{after}", model)
    assert [case.id for case in found] == ["theft", "fraud"]
