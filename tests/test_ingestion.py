import pytest
from support import invented
from support.invented_judgments import STORY, appeal, criminal, docx_of, strasbourg

import subsumo
from subsumo import Article, Ingestion, read_catalogue
from subsumo.errors import InputError

STATUTE = """\
# 中华人民共和国刑法
## 目录
第一章　总则
## 第一章　总则
**第二十五条**　【共同犯罪】二人以上共同故意犯罪。
第二十条规定的主犯，从重处罚。
第二节　自首
第六十七条　自动投案，如实供述。
（一）如实供述；
第一百三十三条之一 【危险驾驶罪】在道路上醉酒驾驶机动车。
第二百三十四条 故意伤害他人身体。
第二百六十四条 盗窃公私财物。
附件一
某某条例
"""
CONVENTION = """\
Convention for the Protection of Human Rights
SECTION I – RIGHTS
Article 2 – Life
1. Life is protected.
2. There are exceptions.
ARTICLE 3
Ill-treatment
Nobody is to be tortured.
Protocol to the Convention
Article 1 – Property
Possessions are protected.
"""


def write(folder, files):
    for name, content in files.items():
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def test_a_chinese_statute(tmp_path):
    articles = read_catalogue(write(tmp_path, {"a.md": STATUTE}) / "a.md")
    assert [article.id for article in articles] == ["25", "67", "133之一", "234", "264"]
    assert articles[0] == Article(
        id="25", title="共同犯罪", text="二人以上共同故意犯罪。\n第二十条规定的主犯，从重处罚。"
    )
    assert (articles[1].text, articles[-1].text) == ("自动投案，如实供述。\n（一）如实供述；", "盗窃公私财物。")


def test_a_statute_without_a_title_needs_its_name(tmp_path):
    path = write(tmp_path, {"a.docx": docx_of("第一条 订立合同。")}) / "a.docx"
    with pytest.raises(InputError, match=r"a\.docx: .*--law"):
        read_catalogue(path)
    assert read_catalogue(path, law="中华人民共和国合同法") == [Article(id="合同法:1", text="订立合同。")]


def test_the_convention(tmp_path):
    assert read_catalogue(write(tmp_path, {"a.txt": CONVENTION}) / "a.txt") == [
        Article(id="2", title="Life", text="1. Life is protected.\n2. There are exceptions."),
        Article(id="3", title="Ill-treatment", text="Nobody is to be tortured."),
        Article(id="P1-1", title="Property", text="Possessions are protected."),
    ]


def test_ingest_names_what_it_skips_and_goes_on(cli, tmp_path):
    files = {
        "1.doc": b"\xd0\xcf\x11\xe0",
        "2.txt": criminal(STORY + "其手机号为13800000000。").encode("gb18030"),
        "3.docx": docx_of(criminal(STORY + "其手机号为13800000000。")),
        "4.txt": appeal(ruling="裁定如下：准许撤回上诉。"),
        "5.txt": "",
        "6.html": strasbourg().replace("\n", "<p>"),
    }
    outcome = cli("ingest", write(tmp_path, files))
    theft, beating = outcome.rows
    assert (outcome.code, theft["id"], theft["articles"]) == (0, str(tmp_path / "2.txt"), ["264", "67"])
    assert "手机号为×××××××××××。" in theft["text"]
    assert "violated" not in theft
    assert (beating["violated"], beating["not_violated"]) == (["3"], ["P1-1"])
    for part in (
        "1.doc: .doc files",
        "3.docx: the same facts",
        "1  withdrawn",
        "1  no text",
        "Read 6, kept 2, skipped 4",
    ):
        assert part in outcome.err
    assert "13800000000" in cli("ingest", tmp_path / "2.txt", "--no-mask").out


def test_nothing_usable_leaves_an_earlier_file_alone(cli, tmp_path):
    write(tmp_path, {"a.txt": STORY, "out.jsonl": "earlier"})
    assert cli("ingest", tmp_path / "a.txt", "-o", tmp_path / "out.jsonl").code == 1
    assert (tmp_path / "out.jsonl").read_text() == "earlier"


def test_keeping_one_law_or_the_common_articles(tmp_path):
    both = criminal(STORY * 2, "《刑法》第二百六十四条、《刑事诉讼法》第十五条")
    write(tmp_path, {"1.txt": criminal(), "2.txt": both, "3.txt": appeal()})

    def articles(**options):
        return [case.articles for case in Ingestion(**options).run(tmp_path)]

    assert articles() == [("264", "67"), ("264", "刑事诉讼法:15"), ("民事诉讼法:170",)]
    assert articles(laws=["中华人民共和国刑法"]) == [("264", "67"), ("264",)]
    assert articles(laws=["民诉法"]) == [("民事诉讼法:170",)]
    assert articles(min_cases=2) == [("264",), ("264",)]


@pytest.mark.parametrize(("law", "kept"), [("刑法", ("264", "67")), ("Convention", ("3", "P1-1"))])
def test_a_law_keeps_no_article_of_another_jurisdiction(tmp_path, law, kept):
    write(tmp_path, {"1.txt": criminal(), "2.txt": strasbourg()})
    assert [case.articles for case in Ingestion(laws=law).run(tmp_path)] == [kept]


def test_analyze_predicts_from_a_judgments_facts_alone(cli, model, model_folder, tmp_path):
    text = criminal(invented.facts("234"), "《刑法》第二百六十四条、第五十三条")
    analysis = subsumo.analyze(text, model)
    alone = subsumo.analyze(analysis.judgment.facts, model)
    assert [(a.id, a.probability) for a in analysis.articles] == [(a.id, a.probability) for a in alone.articles]
    assert [article.id for article in analysis.articles] == ["234"]
    assert [(a.id, a.probability is None) for a in analysis.applied] == [("264", False), ("53", True)]
    assert [citation.article for citation in analysis.citations] == ["263", "264", "53", "52"]

    write(tmp_path, {"a.txt": text, "law.md": STATUTE})
    shown = cli("analyze", tmp_path / "a.txt", "--model", model_folder, "--statute", tmp_path / "law.md").out
    assert all(part in shown for part in ("故意伤害他人身体。", "The court", "applied", "not in model"))


def test_from_a_folder_of_judgments_to_a_model(cli, tmp_path):
    folder = tmp_path / "judgments"
    folder.mkdir()
    for case in invented.cases():
        basis = "、".join(f"第{article}条".replace("之一条", "条之一") for article in case.articles)
        write(folder, {f"{case.id}.docx": docx_of(criminal(case.text, f"《刑法》{basis}"))})
    cases, catalogue = tmp_path / "cases.jsonl", tmp_path / "articles.jsonl"
    assert cli("ingest", folder, "--law", "刑法", "-o", cases).code == 0
    assert cli("statute", write(tmp_path, {"law.md": STATUTE}) / "law.md", "--cases", cases, "-o", catalogue).code == 0
    assert cli("articles", "train", cases, "--catalogue", catalogue, "-o", tmp_path / "m", "--filters", 8).code == 0
    assert subsumo.load(tmp_path / "m").score(invented.cases(20, seed=1)) > 0.9


@pytest.mark.parametrize("laws", ["刑法", ["刑法"], {"中华人民共和国刑法"}, iter(["刑法"])])
def test_one_law_may_be_given_in_any_way(tmp_path, laws):
    rows = [{"id": n, "text": f"第{n}次窃取现金。", "articles": ["264", "民法典:675"]} for n in range(2)]
    cases = Ingestion(laws=laws).run(invented.write_rows(tmp_path / "cases.jsonl", rows))
    assert [case.articles for case in cases] == [("264",), ("264",)]
