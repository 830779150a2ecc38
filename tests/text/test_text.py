import re
import unicodedata
from itertools import pairwise

import pytest
import rjieba
from hypothesis import example, given
from hypothesis import strategies as st

from subsumo.text import language_of, sentences, tokens, words
from subsumo.text.tokenizer import HAN, LONGEST_RUN, UNIT, Tokenised, cut, normal_forms
from subsumo.text.vocabulary import UNKNOWN, Vocabulary
from subsumo.text.word_ids import numbered

PIECES = ["被告人", "𠮷", "。", "“", "”", "Art", ". ", "6", " ", "\r\n", "é", "e\u0301", "\u00ad", "！", "\u200b", "ﬁ"]
TEXTS = st.one_of(st.text(), st.lists(st.sampled_from(PIECES)).map("".join))


@pytest.mark.parametrize(
    ("text", "expected", "why"),
    [
        ("Article 6 § 3(c)", ["Article", "6", "§", "3", "(", "c", ")"], "a one-digit number is a token"),
        ("EUR 1,500.50.", ["EUR", "1,500.50", "."], "a sum is whole"),
        ("被告人盗窃iPhone一部", ["被告人", "盗窃", "iPhone", "一部"], "scripts mix"),
        ("Šiauliai, Chis\u0326ina\u0306u", ["Šiauliai", ",", "Chis\u0326ina\u0306u"], "accents stay in their word"),
        ("न्यायालय ने", ["न्यायालय", "ने"], "so do vowel signs"),
    ],
)
def test_tokens(text, expected, why):
    assert [token.text for token in tokens(text)] == expected, why


def test_words_are_the_same_however_they_were_typed():
    assert words("ＡＲＴ １２ cafe\u0301 appli\u00adcant’s") == words("art 12 café Applicant's")


@given(TEXTS)
def test_spans_are_slices_in_order_and_drop_nothing_visible(text):
    for spans in (list(tokens(text)), list(sentences(text))):
        assert all(span.text and text[span.start : span.end] == span.text for span in spans)
        assert all(a.end <= b.start for a, b in pairwise(spans))
        invisible = str.maketrans("", "", "\u200b\ufeff")
        kept = "".join(span.text for span in spans)
        assert "".join(kept.translate(invisible).split()) == "".join(text.translate(invisible).split())


@given(TEXTS)
def test_there_is_one_word_for_each_token(text):
    assert len(words(text)) == len(list(tokens(text)))


@pytest.mark.parametrize(
    ("marked", "why"),
    [
        ("他说：“我走了。”|随后离开。|次日被抓获", "a closing quote stays with its sentence"),
        ("1. Mr A. Brown relied on Art. 5 of Law no. 12.| He lost.", "numbering, initials and abbreviations"),
        (
            "See Doe v. Ruritania, para. 4.| It was final in 1998.| 12. The court sat.",
            "a paragraph that lost its break",
        ),
        ("THE FACTS\r\n|He was held\n|Why?| Nobody knew.", "a line ends a sentence"),
    ],
)
def test_sentences(marked, why):
    found = [sentence.text for sentence in sentences(marked.replace("|", ""))]
    assert found == [part.strip() for part in marked.split("|")], why


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("被告人窃得iPhone 12 Pro Max一部。", "zh"),
        ("The applicant, 张三, was held.", "en"),
        ("Le requérant a été placé en détention provisoire et on a rejeté sa demande de mise en liberté.", "other"),
        ("被告人は店舗から商品を盗んだ。", "other"),
        ("12 345", None),
    ],
)
def test_language(text, language):
    assert language_of(text) == language


def test_vocabulary_keeps_shared_words_and_wanted_ones():
    vocabulary, ids = Vocabulary.learn(["Zed Zed stole", "Quill stole"], 2, keep=["theft"])
    assert vocabulary.words == ["", "stole", "theft"]
    assert ids[0].tolist() == vocabulary.encode("Zed Zed stole").tolist() == [UNKNOWN, UNKNOWN, 1]


@given(st.text("ab Z1.,，一㐀人民\n\u00ad\u0301é¨Σ⼀\u200b\uf900𠀀’_", max_size=12))
def test_cutting_a_text_at_once_equals_cutting_each_run(text):
    runs = re.split(f"([{HAN}]+)", text)
    apart = [token for n, run in enumerate(runs) for token in (rjieba.cut(run) if n % 2 else re.findall(UNIT, run))]
    assert cut(text) == apart
    assert len(words(text)) == len(apart)


@given(st.lists(TEXTS | st.text("ab Z1.,，一〇人民\n\t\x00\u00ad\u0301é¨Σ\u3000\uf900𠀀’", max_size=12), max_size=4))
@example(
    ["a", "人民法院" * (LONGEST_RUN // 2) + "人民", "一" + "法院" * (LONGEST_RUN // 2), "法院" * (LONGEST_RUN // 2)]
)
@example(["half of a pair: \ud800", "1.5, 2.,3．4. ٣.१ कि१ a१\u200db \u200dc ½Ⅳ\x1c\ufeff😀…ΟΔΟΣ Σ"])
@example(["，".join(chr(0x4E00 + n) + "人民法院" for n in range(4000))])  # More than is cut in one call.
def test_texts_numbered_together_have_the_words_of_each(texts):
    spellings, places = numbered.fast(texts)
    assert [[spellings[place] for place in own] for own in places] == list(map(words, texts))


@given(st.text("Ae，１人\u0301\u0323\u1100\u1161\u11a8ｶﾞẛﬁ\uf900", min_size=1, max_size=6))
def test_the_normal_form_is_nfkc_in_lower_case(token):
    assert normal_forms([token]) == [unicodedata.normalize("NFKC", token).lower()]


def test_a_tokenised_text_is_cut_once(monkeypatch):
    calls, text = [], Tokenised("被告人盗窃 a phone")
    monkeypatch.setattr(rjieba, "cut", lambda runs: calls.append(runs) or ["被告人", "盗窃"])
    assert words(text) == [token.text for token in tokens(text)] == ["被告人", "盗窃", "a", "phone"]
    assert len(calls) == 1
