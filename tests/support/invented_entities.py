"""An invented corpus of entities. No court, person or event in it is real."""

import bz2
import random
import re
from xml.sax.saxutils import escape

from subsumo import Annotated, Mention

COURT, JUDGE, APPLICANT = "wordnet_trial_court_108336490", "wordnet_judge_110225219", "wordnet_applicant_109607280"
ARTICLE = "wordnet_article_106392935"
SENTENCES = [
    f"The [District Court|{COURT}] heard the [applicant|{APPLICANT}] in the spring.",
    f"It was the [judge|{JUDGE}] who relied on [art. 5 of the Code|{ARTICLE}] that day.",
    f"After that the [applicant|{APPLICANT}] wrote to the [Court of Cassation|{COURT}].",
    f"They had read [art. 12 of the Code|{ARTICLE}], which the [judge|{JUDGE}] had not.",
    "Nothing was said with regard to the weather.",
]
CHINESE = ["被告人[甲某|人]窃得[手机一部|物]。", "民警在[青石镇|地]将[乙某|人]抓获。", "[现金|物]已发还[甲某|人]。"]
PAGES = {
    "Northtown": "'''Northtown''' is a town.{{Infobox|a=[[Jo Doe]]}} It has a [[river]]. [[JD|Judge Doe]] sat in the "
    "[[Supreme Court of Northland|top court]].<ref>[[Jo Doe]]</ref>\n==Later==\nThe top court moved."
    "[[File:A.png|thumb|[[Jo Doe]]]]",
    "JD": None,
    "Jo Doe": "Born in [[Northtown]].\n[[Category:Northland judges]]",
}
_MARKED = re.compile(r"\[([^|]+)\|([^\]]+)\]")


def annotated(marked, id_="a"):
    """From a text in which each entity is written [words|label]."""
    text, entities = "", []
    for before, words, label in zip(*[iter([*_MARKED.split(marked), "", ""])] * 3, strict=False):
        text += before
        if label:
            entities.append(Mention(start=len(text), end=len(text + words), text=words, labels={"label": label}))
        text += words
    return Annotated(id=id_, text=text, entities=tuple(entities))


def corpus(sentences=SENTENCES, documents=3, seed=0):
    rng = random.Random(seed)
    return [annotated("\n".join(rng.sample(sentences * 3, 3 * len(sentences))), n) for n in range(documents)]


def tiny_encoder(folder, more_words=()):
    """A BERT with random weights that knows the words of `SENTENCES`, and `more_words`."""
    import torch
    from transformers import BertConfig, BertModel, BertTokenizerFast

    words = sorted({word for d in corpus() for word in re.findall(r"\w+|\S", d.text.lower())} | set(more_words))
    folder.mkdir(exist_ok=True)
    (folder / "vocab.txt").write_text("\n".join(["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "##s", *words]), "utf-8")
    BertTokenizerFast.from_pretrained(folder).save_pretrained(folder)
    torch.manual_seed(0)
    sizes = {"hidden_size": 16, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 16}
    BertModel(BertConfig(vocab_size=len(words) + 6, max_position_embeddings=66, **sizes)).save_pretrained(folder)
    return str(folder)


def dump(path, pages=PAGES):
    redirect = '<redirect title="Jo Doe"/>'
    body = "".join(
        f"<page><title>{title}</title><ns>0</ns>{'' if text else redirect}"
        f"<revision><text>an old text</text></revision><revision><text>{escape(text or '')}</text></revision></page>"
        for title, text in pages.items()
    )
    path.write_bytes(bz2.compress(f'<mediawiki xmlns="urn:export">{body}</mediawiki>'.encode()))
    return path
