"""From the laws that the Civil Code replaced to the Code. The texts are invented."""

import json

import pytest

import subsumo
from subsumo import courts
from subsumo.courts.prc.lists.successors import in_current_law, succession

ARTICLES_OF = {"民法通则": 156, "民法总则": 206, "合同法": 428, "物权法": 247, "担保法": 96}
ARTICLES_OF |= {"婚姻法": 51, "收养法": 34, "继承法": 37, "侵权责任法": 92}


@pytest.mark.parametrize(("law", "count"), ARTICLES_OF.items())
def test_every_repealed_article_is_in_the_map(law, count):
    for number in range(1, count + 1):
        relation, articles, what_changed = succession(f"{law}:{number}")
        assert bool(articles) == (relation != "none")
        assert bool(what_changed) == (relation == "changed")
        assert all(1 <= int(article.removeprefix("民法典:")) <= 1260 for article in articles)


@pytest.mark.parametrize(
    ("text", "successor", "has_changed"),
    [
        ("《合同法》第一百零七条", "民法典:577", False),
        ("《侵权责任法》第六条", "民法典:1165", False),
        ("《担保法》第十九条", "民法典:686", True),
        ("《合同法》第四百二十八条", None, False),
        ("《民法典》第六百七十五条", None, False),
    ],
)
def test_a_citation_gains_its_successor(text, successor, has_changed):
    [citation] = courts.find_citations(text)
    assert (citation.successor, bool(citation.what_changed)) == (successor, has_changed)


def test_a_changed_rule_is_neither_a_label_nor_its_absence():
    assert in_current_law(["合同法:206", "担保法:19", "保险法:65"]) == (("民法典:675", "保险法:65"), ("民法典:686",))


def test_ingest_gives_todays_articles(tmp_path):
    rows = [{"id": "a", "text": "借款未还。", "articles": ["合同法:206"]}]
    rows += [{"id": "b", "text": "保证方式未约定。", "articles": ["担保法:19"]}]
    (path := tmp_path / "cases.jsonl").write_text("\n".join(map(json.dumps, rows)))
    ingestion = subsumo.Ingestion(current_law=True, laws=["民法典"])
    assert [case.articles for case in ingestion.run(path)] == [("民法典:675",)]
    assert ingestion.skipped == {"only repealed rules": 1}
