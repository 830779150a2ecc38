"""The bundled Chinese tagger, and roles in both languages. Every text here is invented."""

import re

import pytest
from support.invented_people import JUDGMENT, STRASBOURG

import subsumo
from subsumo.entities import Ontology
from subsumo.entities.ontology.classes import chinese_name, plain_words
from subsumo.entities.people.english import people_in
from subsumo.entities.people.person import NameSearch
from subsumo.records import PersonMention
from subsumo.storage.arrays import unpacked_words


def classes(mentions):
    found = {}
    for mention in mentions:
        found.setdefault(mention.text, set()).add(plain_words(mention.labels["yago"]))
    return {text: "/".join(sorted(own)) for text, own in found.items()}


def test_a_judgments_entities_have_three_levels_and_each_name_one_role():
    [mentions] = subsumo.load("legal-zh").predict([JUDGMENT])
    expected = dict.fromkeys(["张伟强", "黑皮", "伟强"], "defendant") | {
        "张丽娟": "person", "欧阳明远": "witness", "李某": "witness", "孙晓峰": "lawyer", "赵文博": "prosecutor",
        "周正平": "judge", "陈　静": "registrar", "云溪县人民法院": "court", "云溪宏达商贸有限公司": "company",
        "中华人民共和国刑法": "law", "第二百六十四条": "article", "盗窃罪": "crime",
    }  # fmt: skip
    assert {text: classes(mentions).get(text) for text in expected} == expected
    assert all(mention.labels == Ontology.load().labels(mention.labels["yago"]) for mention in mentions)
    aliases = {(m.name, m.role) for m in mentions if isinstance(m, PersonMention) and m.text in ("黑皮", "伟强")}
    assert aliases == {("张伟强", "被告人")}


def test_an_analysis_has_them_in_either_language():
    assert classes(subsumo.analyze(JUDGMENT).entities)["张伟强"] == "defendant"
    found = classes(subsumo.analyze(STRASBOURG).entities)
    assert (found["Ilvana Vantorre"], found["Vantorre"], found["Radomil Vantorre"]) == (
        "applicant",
        "applicant",
        "person",
    )


@pytest.mark.parametrize(
    ("text", "people"),
    [
        ("The defendant, John Smith, left. Smith said so.", [("John Smith", "defendant")] * 2),
        ("Ms Jane Stone (known as “Janie”) sued. Janie won.", [("Jane Stone", "")] * 3),
        ("Mr Varnak and Ms Varnak sued.", [("Varnak", ""), ("Ms Varnak", "")]),
        (
            "Judge Alice Whitcombe heard the witness Tom Ferrin.",
            [("Alice Whitcombe", "judge"), ("Tom Ferrin", "witness")],
        ),
        ("The Supreme Court sat in Zielnowo in March.", []),
    ],
)
def test_english_names_and_their_short_forms(text, people):
    assert [(mention.name, mention.role) for mention in people_in(text)] == people


@pytest.mark.parametrize(
    ("name", "text", "found"),
    [
        ("Ann", "Anna and Ann's", ["Ann"]),
        ("Alan", "Al an", []),
        ("张伟", "a 张\n伟b", ["张\n伟"]),
        ("12", "312 12", ["12"]),
    ],
)
def test_a_name_is_found_across_a_gap_and_not_within_a_word(name, text, found):
    assert [text[start:end] for start, end, _ in NameSearch([name]).find(text)] == found


def test_it_stores_no_word_and_so_no_name():
    arrays = subsumo.load("legal-zh")._all_arrays()
    strings = [word for array in arrays.values() if array.dtype == "uint8" for word in unpacked_words(array)]
    assert len(strings) > 5_000 and [word for word in strings if len(re.findall("[\u3400-\u9fff]", word)) > 1] == []


def test_every_class_has_a_chinese_name():
    names = {name for lineage in Ontology.load().classes for name in lineage}
    assert [name for name in names if chinese_name(name).isascii()] == []
    assert (chinese_name("wikipedia_Defendant"), chinese_name("MY_LABEL")) == ("被告", "MY_LABEL")
