"""Every text here is invented."""

import json
import re
import stat

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.invented_people import JUDGMENT, STRASBOURG

import subsumo
from subsumo import Anonymizer, anonymize
from subsumo.anonymization import Key
from subsumo.errors import InputError, OptionError, SubsumoWarning


def replaced(text, **options):
    return {text[one.start : one.end]: one.kind for one in anonymize(text, **options).replacements}


def test_a_judgment_loses_its_private_people_and_keeps_its_court():
    text = anonymize(JUDGMENT).text
    assert not re.search("张伟强|伟强|张丽娟|黑皮|欧阳明远|1985年|110101|13800000000|苏A12345|梧桐路", text)
    kept = (
        "云溪县人民法院",
        "（2024）云0101刑初12号",
        "周正平",
        "陈　静",
        "孙晓峰",
        "赵文博",
        "3000元",
        "第二百六十四条",
    )
    assert [word for word in kept if word not in text] == []
    assert "被告人张某1（绰号“张某1”）" in text and "被害人张某2" in text and "证人欧阳某1、李某" in text


def test_strict_also_hides_what_identifies_indirectly():
    text = anonymize(JUDGMENT, level="strict").text
    assert not re.search("张|周正平|孙晓峰|刑初12号|3月5日|云溪|宏达|李某", text)
    assert (
        "[地点1]人民法院" in text and "被告人[人物1]犯盗窃罪" in text and "《中华人民共和国刑法》第二百六十四条" in text
    )


def test_a_strasbourg_judgment_keeps_its_bench_its_lawyers_and_the_cases_that_it_cites():
    text = anonymize(STRASBOURG).text
    assert not re.search("(?i)Vantorre|Ilvana|Radomil|4 May 1971", text)
    assert "CASE OF I.V. v. POLAND" in text and "Her brother, R.V., was" in text
    assert all(
        kept in text for kept in ("Orsolya Kemenes", "T. Brennholt", "P. Okaford", "Dorvath v. Hungary", "12345/20")
    )
    strict = anonymize(STRASBOURG, level="strict").text
    assert not re.search("12345/20|Okaford|Zielnowo|March 2020|nurse", strict)
    assert "Republic of Poland" in strict and "Article 3" in strict


@pytest.mark.parametrize(
    ("story", "gone"),
    [
        ("我叫林晓雯，去年把八万块借给了同事郭振海，他一直不还，他老婆冯桂兰还骂我。", ["林晓雯", "郭振海", "冯桂兰"]),
        ("房东馬國棟不退押金，還讓他兒子馬小軍來趕我走，我該怎麼辦？", ["馬國棟", "馬小軍"]),
        ("被告人张伟强到案后，张伟\n强供认不讳。", ["张伟", "强"]),
        ("被告人John Smith在商场窃取手机一部。", ["John", "Smith"]),
        (
            "My name is Priya Raman. My landlord, Gregor Wozniak, shouted, and Wozniak left.",
            ["Priya", "Raman", "Wozniak"],
        ),
        (
            "The tenant wrote to Mark Brown. 房东刘建军拒绝退还押金。 It was not paid and that is all.",
            ["Brown", "刘建军"],
        ),
    ],
)
def test_a_story_needs_no_heading(story, gone):
    assert [name for name in gone if name in anonymize(story).text] == []


@pytest.mark.parametrize(
    ("text", "identifier", "kind"),
    [
        ("公民身份号码11010119850102003X。", "11010119850102003X", "id_number"),
        ("电话１３８００００００００。", "１３８００００００００", "phone"),
        ("卡号6222 0000 0000 0000 000，", "6222 0000 0000 0000 000", "account"),
        ("微信号：wx_demo88，", "wx_demo88", "account"),
        ("驾驶苏A·12345号轿车", "苏A·12345", "plate"),
        ("邮箱a.b@example.com。", "a.b@example.com", "email"),
        ("男，1985年1月2日出生，汉族", "1985年1月2日", "birth_date"),
        ("生于一九八五年一月二日，", "一九八五年一月二日", "birth_date"),
        ("住云溪县青山镇梧桐路18号3栋201室。", "云溪县青山镇梧桐路18号3栋201室", "address"),
        ("Call +44 7700 900123 now.", "+44 7700 900123", "phone"),
        ("Call 020 7946 0958 now.", "020 7946 0958", "phone"),
        ("Her passport number is X1234567.", "X1234567", "id_number"),
        ("She was born on 4 May 1971.", "4 May 1971", "birth_date"),
        ("Address: Rose Cottage, Little Harwell", "Rose Cottage, Little Harwell", "address"),
        ("at Flat 3, 14 Alder Road, Leeds LS6 2AB.", "Flat 3, 14 Alder Road, Leeds LS6 2AB", "address"),
    ],
)
def test_a_direct_identifier_goes_whole(text, identifier, kind):
    assert replaced(text) == {identifier: kind}


@pytest.mark.parametrize(
    "text",
    [
        "流水共计13000000000元，罚金人民币5,000元。",
        "2024年3月5日生效的判决，住院治疗三天。",
        "被告人李某、王某某、赵某1均已到案。",
        "被告人李某，住云溪县，由云溪县公安局取保候审。",
        "民警抓住其衣领，带至派出所。",
        "The Court awarded EUR 13,000 on 5 March 2024 under Article 41 of the Convention.",
        "",
    ],
)
def test_what_identifies_nobody_stays(text):
    assert replaced(text) == {}


@pytest.mark.parametrize(
    ("text", "private"),
    [
        ("辩护人刘建军，男，1960年1月2日出生。辩护人孙晓峰，云溪正理律师事务所律师。", ["刘建军"]),
        ("委托代理人唐国富，系被告之父。委托代理人孙晓峰，云溪正理律师事务所律师。", ["唐国富"]),
        ("被告人张伟强到案。\n审判员周正平 二〇二四年六月一日 书记员潘晓君 黄文聪", ["张伟强"]),
        ("被告人王伟到案。\n审判员王伟", ["王伟"]),
        ("他朋友老马来威胁我，小王和他一起来的。", ["老马", "小王"]),
        ("John Smith v. Acme Ltd, claim no. 123/24\nThe roof fell on Smith in May.", ["John Smith", "Smith"]),
    ],
)
def test_who_is_private(text, private):
    assert [text[one.start : one.end] for one in anonymize(text).replacements if one.kind == "person"] == private


def test_a_pseudonym_is_not_one_that_the_text_has_and_does_not_run_into_a_sum():
    text = anonymize("证人张某1称，被告人张伟强支付被害人刘建军3000元。").text
    assert text == "证人张某1称，被告人张某2支付被害人刘某甲3000元。"


def test_words_to_hide_and_to_keep():
    text = anonymize(JUDGMENT, hide=["宏达", "周正平"], keep="张丽娟").text
    assert "宏达" not in text and "周正平" not in text and "张丽娟" in text and "[已隐去1]" in text
    assert "张伟" not in anonymize(JUDGMENT, keep=["张伟"]).text, "a longer name is another person's"


@pytest.mark.parametrize(
    "options", [{"level": "high"}, {"hide": ["a"], "keep": ["A"]}, {"key": "key.json"}, {"hide": [1]}]
)
def test_a_bad_option_is_refused(options):
    with pytest.raises(OptionError):
        Anonymizer(**options)


def test_another_language_gets_a_warning():
    with pytest.warns(SubsumoWarning, match="neither Chinese nor English"):
        anonymize("Le requérant est né dans une petite ville et il y habite encore. " * 6)


def test_a_key_keeps_pseudonyms_across_documents_and_is_private(tmp_path):
    anonymize(JUDGMENT, key=(key := Key()))
    key.save(path := tmp_path / "key.json")
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    later = anonymize("原告张国庆诉称，张丽娟欠款未还。", key=Key.load(path))
    assert later.text == "原告张某3诉称，张某2欠款未还。"
    with pytest.warns(SubsumoWarning, match="张某2"):
        anonymize("证人张某2见到了张丽娟。", key=key)


def test_a_key_knows_a_person_again_by_the_surname():
    anonymize("Mr Olu Adeyemi sued.", key=(key := Key()))
    assert anonymize("Mr Adeyemi won.", key=key).text == "Mr O.A. won."


@pytest.mark.parametrize("content", ["[1]", "{", '{"format": "subsumo-key", "version": 2, "entries": []}'])
def test_another_file_is_not_taken_for_a_key(tmp_path, content):
    (tmp_path / "key.json").write_text(content)
    with pytest.raises(InputError, match="not a key"):
        Key.load(tmp_path / "key.json")


def test_a_row_holds_no_original_and_its_id_loses_the_name():
    row = subsumo.anonymize(JUDGMENT, id="2024/张伟强盗窃案").to_dict()
    assert list(row) == ["id", "text", "replacements"] and row["id"] == "2024/张某1盗窃案"
    assert list(row["replacements"][0]) == ["start", "end", "kind", "replacement"]
    assert "伟强" not in json.dumps(row, ensure_ascii=False)
    assert anonymize(STRASBOURG, id="ilvana_vantorre-2020").id == "I.V.-2020"
    assert anonymize("Mr Zoltán Körmendi sued.", id="kormendi_claim").id == "Z.K._claim"


PIECES = [
    "被告人",
    "张伟强",
    "绰号“",
    "”",
    "住",
    "梧桐路",
    "18号",
    "审判员",
    "\n",
    " ",
    "。",
    "13800000000",
    "Mr ",
    "J. ",
    "Smith",
]
PIECES += ["born ", "1971", "年", "3月", "(", "v. ", "\u200b", "\ud800", "\0", "İ", "𠮷", "CASE OF ", "known as ", "某"]


@settings(max_examples=120)
@given(
    st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=14).map("".join),
    st.sampled_from(["court", "strict"]),
)
def test_the_replacements_make_the_result_from_the_input(text, level):
    result, rebuilt, done = anonymize(text, level=level), "", 0
    for one in result.replacements:
        assert done <= one.start < one.end <= len(text)
        rebuilt, done = rebuilt + text[done : one.start] + one.replacement, one.end
    assert rebuilt + text[done:] == result.text
