import gzip
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.invented import write_rows
from support.invented_entities import COURT, annotated

from subsumo import read_corpus
from subsumo.entities import Ontology
from subsumo.entities.ontology.scheme import Scheme
from subsumo.errors import InputError, OptionError
from subsumo.formats.corpora.conll import conll_lines

WORDS = ["The", "Court", "of", "Cassation", "heard", "A", ".", None, "B", "left"]
EXPECTED = annotated("The [Court of Cassation|ORG] heard [A|PER] .\n[B|PER] left")
DIALECTS = {
    "IO": "O I-ORG I-ORG I-ORG O I-PER O . I-PER O",
    "bare": "O ORG ORG ORG O PER O . PER O",
    "BIO": "O B-ORG I-ORG I-ORG O B-PER O . B-PER O",
    "BIOES": "O B-ORG I-ORG E-ORG O S-PER O . S-PER O",
    "BILOU": "O B-ORG I-ORG L-ORG O U-PER O . U-PER O",
}


def read(folder, content, name="a.conll"):
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return list(read_corpus(folder / name))


@pytest.mark.parametrize("dialect", DIALECTS)
@pytest.mark.parametrize("row", ["{} {}", "{}\t{}", "{} NN I-NP {}", "7\t{}\t{}", "{}   {} \r"])
def test_conll_dialects(tmp_path, dialect, row):
    tags = DIALECTS[dialect].split()
    content = "\n".join(row.format(word, tag) if word else "" for word, tag in zip(WORDS, tags, strict=True))
    [document] = read(tmp_path, gzip.compress(content.encode("utf-16")), "a.txt.gz")
    assert (document.text, document.entities) == (EXPECTED.text, EXPECTED.entities)


@pytest.mark.parametrize("start", ["-DOCSTART- -X- O O", "-DOCSTART-", "-docstart-\tO", "DOCSTART O", "-DOC_START- O"])
def test_documents_split_and_every_token_is_kept(tmp_path, start):
    rows = "# sent_id = 1\n#\tO\n \tO\n\t\tO\nNew York\tB-LOC\n"
    documents = read(tmp_path, f"{start}\n\n{rows}\n{start}\n{rows}")
    assert [[d.text[a:b] for a, b in d.tokens] for d in documents] == [["#", " ", " ", "New York"]] * 2
    assert [entity.text for entity in documents[1].entities] == ["New York"]


def test_a_token_that_is_or_holds_a_space_between_spaces(tmp_path):
    [document] = read(tmp_path, "In O\n  O\nNew York B-LOC\n# O\nnow O\n")
    assert [document.text[a:b] for a, b in document.tokens] == ["In", " ", "New York", "#", "now"]


@pytest.mark.parametrize("row", ["alone", "alone\t", "two words"])
def test_a_row_with_no_tag_is_named(tmp_path, row):
    with pytest.raises(InputError, match=r"a\.conll, line 3: .* has no tag"):
        read(tmp_path, f"A\tB-PER\nleft\tO\n{row}\nnow\tO\n")


def test_chinese_tokens_are_joined_without_spaces(tmp_path):
    [document] = read(tmp_path, "甲 B-人\n某 E-人\n到 O\n案 O\n")
    assert (document.text, document.entities[0].text) == ("甲某到案", "甲某")


def test_mirel_files_get_all_three_levels(tmp_path):
    rows = [
        ("O", "The"),
        (f"B-x##{COURT}", "Court"),
        ("B-##https://en.wikipedia.org/wiki/Abuse", "abuse"),
        ("B-x##", "y"),
    ]
    [document] = corpus = read(tmp_path, "".join(f"{tag}\t0\t0\tO\tO\t{word}\tx\tx\t0\n" for tag, word in rows))
    assert [entity.labels for entity in Scheme.of(corpus).completed(document).entities] == [
        {"nerc": "Organization", "lkif": "Public_Body", "yago": COURT},
        {"nerc": "Abstraction", "lkif": "Crime", "yago": "wikipedia_Abuse"},
    ]


@pytest.mark.parametrize(
    "spans",
    [
        {"entities": [{"start": 2, "end": 3, "labels": {"label": "PER"}}]},
        {"Spans": [{"start": 2, "end": 3, "label": "PER", "text": "A"}]},
        {"label": [[2, 3, "PER"]]},
    ],
)
def test_span_rows(tmp_path, spans):
    [document] = read_corpus(write_rows(tmp_path / "a.jsonl", [{"id": "a", "text": "𠮷 A"} | spans]))
    assert document == annotated("𠮷 [A|PER]")


@pytest.mark.parametrize(
    ("entity", "message"),
    [
        ([2, 9, "PER"], "not inside"),
        ([0, 1], "no label"),
        ({"start": 0, "end": 1, "text": "B"}, "code points"),
        (3, "not an"),
    ],
)
def test_a_bad_span_is_named(tmp_path, entity, message):
    with pytest.raises(InputError, match=rf"a\.jsonl, line 1: .*{message}"):
        read(tmp_path, json.dumps({"text": "A b", "entities": [entity]}), "a.jsonl")


@given(st.lists(st.tuples(st.text("aZ9#.法", min_size=1, max_size=4), st.sampled_from(["", "X", "Y Z"])), min_size=1))
def test_conll_that_is_written_reads_back(tmp_path_factory, pieces):
    document = annotated("".join(f"[{words}|{label}]" if label else words for words, label in pieces))
    [back] = read(tmp_path_factory.getbasetemp(), "".join(conll_lines(document)))
    squeezed = [[(m.text.replace(" ", ""), m.labels) for m in d.entities] for d in (document, back)]
    assert (back.text.replace(" ", ""), squeezed[1]) == (document.text, squeezed[0])


@pytest.mark.parametrize(
    ("labels", "levels"),
    [
        ("PER ORG", ("label",)),
        ("Person Organization", ("label",)),
        ("Crime Judge Statute", ("label",)),
        ("Person Act", ("nerc",)),
        ("Crime Statute", ("nerc", "lkif")),
        (COURT, ("nerc", "lkif", "yago")),
    ],
)
def test_a_scheme_is_recognised(labels, levels):
    assert Scheme.of([annotated(" ".join(f"[a|{label}]" for label in labels.split()))]).levels == levels


def test_labels_that_do_not_fit_the_ontology():
    with pytest.raises(InputError, match=r"wordnet_cat_1, of 'b', is not in the table"):
        Scheme.of([annotated(f"[a|{COURT}] [b|wordnet_cat_1]")])
    with pytest.raises(OptionError, match="only down to lkif"):
        Scheme.of([annotated("[a|Crime]")], level="yago")


def test_a_table_of_ones_own(cli, tmp_path):
    (tmp_path / "a.csv").write_text("My classes\nNERC;LKIF;YAGO\nThing;Tool;saw\nThing;Tool;axe\n")
    assert cli("entities", "classes", "--ontology", tmp_path / "a.csv", "--level", "lkif", "--format", "json").rows == [
        {"nerc": "Thing", "lkif": "Tool"}
    ]
    (tmp_path / "a.csv").write_text("nerc,lkif,yago\nThing,Tool,saw\nAct,Tool,axe\n")
    with pytest.raises(InputError, match="line 3: Tool is under Thing already"):
        Ontology.load(tmp_path / "a.csv")
    assert (len(Ontology.load().at("yago")), len(Ontology.load().at("nerc"))) == (326, 5)


def test_an_empty_file_is_named(cli, tmp_path):
    (tmp_path / "empty.conll").write_text("\n")
    alone = cli("entities", "convert", tmp_path / "empty.conll")
    assert (alone.code, "empty.conll: No text." in alone.err) == (1, True)
    (tmp_path / "full.conll").write_text("Court B-COURT\n")
    beside = cli("entities", "convert", tmp_path)
    assert (beside.code, len(beside.rows), "empty.conll: No text." in beside.err) == (0, 1, True)
