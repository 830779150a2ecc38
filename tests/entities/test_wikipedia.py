import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import invented
from support.invented import write_rows
from support.invented_entities import dump

import subsumo
from subsumo.articles import Joined
from subsumo.embeddings import WordVectors, train_embeddings
from subsumo.entities import Ontology, wikipedia_corpus
from subsumo.entities.ontology.classes import plain_words
from subsumo.entities.ontology.titles import PageClasses
from subsumo.errors import InputError
from subsumo.formats.corpora.mediawiki import Page


def found(documents):
    return [
        (m.text, plain_words(m.labels["yago"]))
        for d in documents
        for m in d.entities
        if d.text[m.start : m.end] == m.text
    ]


def test_anchors_are_labelled_through_redirects_and_repeated(tmp_path):
    [page] = wikipedia_corpus(dump(tmp_path / "a.xml.bz2"))
    assert (page.text, page.distant) == ("Judge Doe sat in the top court.\nThe top court moved.", True)
    assert found([page]) == [("Judge Doe", "judge"), ("top court", "supreme court"), ("top court", "supreme court")]


@pytest.mark.parametrize(
    "line", ["Jo_Doe\twikicat_Northland_lawyers", "<id>\t<Jo_Doe>\trdf:type\t<wordnet_lawyer_110249950>\t"]
)
def test_a_type_file_alone_decides(tmp_path, line):
    (tmp_path / "types.tsv").write_text(f"River\twordnet_river_109411430\n{line}\n")
    assert found(wikipedia_corpus(dump(tmp_path / "a.xml.bz2"), types=tmp_path / "types.tsv")) == [
        ("Judge Doe", "lawyer")
    ]


def test_plain_pages_are_labelled_by_titles_and_feed_training(cli, tmp_path):
    pages = [{"id": "Fair Rents Act 1990", "text": "It rained. Two treaties led to the Fair Rents Act 1990."}]
    pages += [{"id": "Treaty", "text": "Any treaty binds."}, {"id": "Rain", "text": "Rain is a weather."}]
    outcome = cli("wikipedia", write_rows(tmp_path / "a.jsonl", pages), "-o", tmp_path / "corpus")
    assert "2 pages, 2 sentences, 14 tokens, 2 mentions" in outcome.err
    assert found(subsumo.read_corpus(tmp_path / "corpus")) == [
        ("Fair Rents Act 1990", "legislative act"),
        ("treaty", "treaty"),
    ]
    assert cli("entities", "train", tmp_path / "corpus", "-o", tmp_path / "m", "--method", "knn").code == 0


@pytest.mark.parametrize(
    ("title", "categories", "name"),
    [
        ("A v. B", [], "legal case"),
        ("Court of Appeal", [], "appellate court"),
        ("Treaty of Northtown", [], "treaty"),
        ("Jo Doe", ["Barristers from Northtown", "1950 births"], "barrister"),
        ("Acme", ["Steel companies established in 1900"], "steel company"),
        ("Northtown", ["Northland supreme court"], ""),
        ("List of judges", ["Judges"], ""),
        ("Postal service", [], ""),
    ],
)
def test_the_class_of_a_page(title, categories, name):
    assert plain_words(PageClasses(Ontology.load()).of_page(title, categories)) == name


@given(st.lists(st.sampled_from(["[[", "]]", "{{", "}}", "|", "a", " ", "''", "<ref>", "</ref>", "\n", "==", "&amp;"])))
def test_any_wikitext_has_its_links_in_order_inside_its_prose(pieces):
    text, links = Page("A", "", "".join(pieces)).prose()
    edges = [edge for link in links for edge in link[:2]]
    assert edges == sorted(edges)
    assert all(edge <= len(text) for edge in edges)


def test_a_dump_that_is_cut_short(tmp_path):
    path = dump(tmp_path / "a.xml.bz2")
    path.write_bytes(path.read_bytes()[:-20])
    with pytest.raises(InputError, match=r"a\.xml\.bz2.* cut short"):
        list(wikipedia_corpus(path))


@pytest.mark.parametrize("name", ["a.txt", "a.bin", "a.vec.gz", "a.bin.gz"])
def test_word2vec_files_agree_with_gensim(tmp_path, name):
    from gensim.models import KeyedVectors

    vectors = WordVectors(["Court", "court", "法院"], np.random.default_rng(0).normal(size=(3, 4)).astype(np.float32))
    vectors.save(tmp_path / name)
    theirs = KeyedVectors.load_word2vec_format(str(tmp_path / name), binary="bin" in name)
    theirs.save_word2vec_format(str(tmp_path / "theirs"), binary="bin" in name, write_header="vec" not in name)
    for loaded in WordVectors.load(tmp_path / name), WordVectors.load(tmp_path / "theirs"):
        assert loaded.words == vectors.words
        assert np.allclose(loaded.vectors, vectors.vectors, atol=1e-5)
    assert vectors.rows(["court", "COURT", "other"]).tolist() == [1, 1, -1]


@pytest.mark.parametrize(
    ("content", "message"), [("2 2\na 1 2\nb 1 x\n", "line 3"), ("3 2\na 1 2\n", "cut short"), ("", "No word")]
)
def test_bad_vectors_are_named(tmp_path, content, message):
    (tmp_path / "a.txt").write_text(content)
    with pytest.raises(InputError, match=rf"a\.txt.*{message}"):
        WordVectors.load(tmp_path / "a.txt")


def test_the_mix_adds_as_many_words_again():
    vectors = train_embeddings(["The Court\n" * 5], ["A river\n" * 5, "Too late\n" * 5], width=4)
    assert sorted(vectors.words) == ["A", "Court", "The", "river"]


def test_article_models_take_the_same_vectors(cli, tmp_path):
    texts = write_rows(tmp_path / "a.jsonl", invented.cases())
    assert (
        cli(
            "embeddings", "train", texts, "--mix", dump(tmp_path / "a.bz2"), "-o", tmp_path / "v.bin", "--width", 24
        ).code
        == 0
    )
    vectors = WordVectors.load(tmp_path / "v.bin")
    model = Joined(**invented.QUICK).fit(invented.cases(), embeddings=vectors)
    assert model._networks[0].vectors.shape[1] == 24
    assert model.score(invented.cases(seed=1)) > 0.9
    with pytest.raises(InputError, match="vectors lack"):
        Joined().fit(invented.cases(), embeddings=WordVectors(["x"], np.ones((1, 4), np.float32)))
