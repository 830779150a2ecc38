"""Dropped files in Chromium: cases, statutes and precedents, and the fields and copies that come of them."""

import threading

import openpyxl
from playwright.sync_api import expect
from support import invented
from support.browsing import HOSTILE, card, decide, downloaded, drop, export, paste, press_on, settle
from support.invented_judgments import STORY, criminal, docx_of
from support.kept import keep
from support.word_files import zipped

from subsumo.web.page.desk import Desk
from subsumo.web.registry import ModelRegistry

FRENCH = "Le requérant est né en 1970 et réside à Lyon. Il a été arrêté par la police puis placé en garde à vue."
FIRE = "被告人在仓库放火，烧毁他人房屋，危害公共安全。"
STATUTE = """中华人民共和国刑法
第一百一十四条　在某县某村放火烧毁他人房屋、仓库，危害公共安全的，处罚。
第二百三十二条　故意杀人的，处罚。
第二百六十三条　以暴力抢劫财物的，处罚。
第二百六十四条　这是虚构的盗窃条文。
第二百六十六条　诈骗财物的，处罚。
"""


def test_each_refusal_names_its_file_and_what_to_do_here(visit, bundled, workspace):
    page = visit(bundled, workspace)
    files = {"a.docx": docx_of(STORY), "français.txt": FRENCH, "old.xls": b"\xd0\xcf\x11\xe0", "empty.txt": ""}
    files |= {
        "table.csv": f"序号,经过\n1,{FIRE}\n2,{criminal().splitlines()[5]}\n",
        "rows.jsonl": f'{{"text": "{FRENCH}"}}\n{{',
    }
    drop(page, files)
    problems = page.locator("#problems > div > span > .en")
    expect(problems).to_have_count(6)
    for name, said in zip(
        ["table", "empty", "français", "old", "rows", "rows"], problems.all_inner_texts(), strict=True
    ):
        assert (said.startswith(name), "--" in said) == (True, False), said
    expect(problems.nth(2)).to_contain_text("no bundled model reads it. Give it in Chinese or English")
    expect(page.locator("#view h1")).to_have_text("a.docx")
    page.get_by_label("Column of the text").select_option("经过")
    press_on(page, "#problems button")
    expect(page.locator("#cases a b")).to_have_text(["table.csv #3", "table.csv #2", "a.docx"])


def test_a_folder_and_its_zip_show_their_progress_and_the_page_stays_usable(
    visit, registry, workspace, tmp_path, monkeypatch
):
    texts = [f"{case.text}第{n}次。" for n, case in enumerate(invented.cases(13))]
    (folder := tmp_path / "matters/2024").mkdir(parents=True)
    (folder / "a.zip").write_bytes(zipped({f"{n:02}.txt": text for n, text in enumerate(texts)} | {"x.pdf": "%PDF-"}))
    for name in "b.mp4", ".DS_Store":
        (folder / name).write_bytes(b"\0")
    may_go_on, suggestions = threading.Event(), Desk.suggestions

    def slowly(desk, document, model):
        assert document.text != texts[-1] or may_go_on.wait(60)
        return suggestions(desk, document, model)

    monkeypatch.setattr(Desk, "suggestions", slowly)
    page = visit(registry, workspace)
    # Only a drag from outside the page can bring a folder.
    session, dragged = (
        page.context.new_cdp_session(page),
        {"items": [], "files": [str(folder.parent)], "dragOperationsMask": 1},
    )
    for step in "dragEnter", "dragOver", "drop":
        session.send("Input.dispatchDragEvent", {"type": step, "x": 600, "y": 100, "data": dragged})
    expect(page.locator("#progress")).to_contain_text("Reading file 1 of 2, matters/2024/a.zip. Added so far: 10.")
    page.click("#cases a:has-text('02.txt')")
    decide(page, "264", "accepted")
    may_go_on.set()
    expect(page.locator("#progress")).to_contain_text("Added: 13. Already here: 0. Skipped: 2.")
    expect(page.locator("#problems > div")).to_contain_text(["a.zip/x.pdf: the PDF is damaged", "b.mp4: not a format"])
    expect(page.locator("#view h1")).to_have_text("matters/2024/a.zip/02.txt")
    page.click("#new")
    with page.expect_file_chooser() as choosing:
        page.press("#ask [data-pick=folder]", "Enter")
    choosing.value.set_files(folder.parent)
    expect(page.locator("#progress")).to_contain_text("Added: 0. Already here: 13. Skipped: 2.")


def test_statutes_and_precedents(visit, model_folder, workspace):
    page = visit(ModelRegistry([model_folder]), workspace, "#/library")
    drop(page, {"刑法.txt": STATUTE}, "[data-drop=statutes]")
    other = criminal("被告人持木棍殴打被害人致轻伤。", "《中华人民共和国刑法》第二百三十四条")
    other = other.replace("某某县人民法院", "某某区人民法院").replace("二〇二〇", "二〇二二")
    long = criminal("某日下午天气晴朗。\n" * 40 + "𠮷" + HOSTILE + "。" + STORY)
    drop(page, {"theft.txt": long, "assault.txt": other, "note.txt": FIRE}, "[data-drop=precedents]")
    expect(page.locator("#problems")).to_contain_text("note.txt: This is not a whole judgment")

    paste(page, FIRE)
    decide(page, "114", "accepted")
    expect(page.locator(".untrained")).to_contain_text("114")
    paste(page, "被告人撬开门锁窃取现金。")
    expect(card(page, "264")).to_contain_text("这是虚构的盗窃条文")
    found = page.locator("#found li")
    expect(found).to_contain_text(["theft.txt", "assault.txt"])
    for detail in "某某省某某县人民法院", "2020-06-10", "有期徒刑6个月":
        expect(found.first).to_contain_text(detail)
    press_on(page, "#found button")
    expect(page.locator("dialog .lit")).to_have_text(STORY)
    expect(page.locator("dialog .lit")).to_be_in_viewport()
    assert page.locator("dialog .text").text_content() == long
    page.keyboard.press("Escape")
    for name, wanted in [("charge", "故意伤害罪"), ("court", "某某区"), ("year", "2022")]:
        page.locator("#narrow").evaluate("form => form.reset()")
        page.fill(f"#narrow [name={name}]", wanted)
        settle(page)
        expect(found.locator(".heading b")).to_have_text(["assault.txt"])

    page.click("nav [href='#/library']")
    for kind in "statutes", "precedents":
        page.click(f"[data-drop={kind}] [data-delete]")
        page.click("#confirm .danger")
        settle(page)
    expect(page.locator(".kept b")).to_have_text(["assault.txt"])


def test_fields_and_an_anonymised_copy(visit, registry, workspace):
    judgment = criminal(f"{STORY}电话13800000000。{HOSTILE}").replace("甲某", "张伟明")
    keep(workspace, STORY, name="facts")
    page = visit(registry, workspace, f"#/case/{keep(workspace, judgment, name='=1+1')}")
    page.click("#found button")
    expect(page.locator("dialog .lit")).to_contain_text("被告人")
    page.click("#precedent button")
    press_on(page, ".tabs [value=fields]")
    expect(page.locator(".fields tr:has-text('Sentence')")).to_contain_text("张伟明 · 盗窃罪，有期徒刑6个月")
    for download in downloaded(page, "#workbook"), export(page, "workbook"):
        with download.path().open("rb") as file:
            [_, [name, *_]] = openpyxl.load_workbook(file)["cases"].iter_rows()
        assert (name.value, name.data_type) == ("=1+1", "s")

    page.click(".tabs [value=anonymized]")
    expect(page.locator(".copy")).to_contain_text("被告人张某")
    page.click(".copy [value='13800000000']")
    expect(page.locator(".copy")).to_contain_text("13800000000")
    page.click(".copy span:text-is('现金')")
    expect(page.locator(".copy")).not_to_contain_text("现金")
    page.fill("#word", "撬开门锁")
    page.press("#word", "Enter")
    settle(page)
    press_on(page, ".copy .restored")
    page.reload()
    page.click(".tabs [value=anonymized]")
    copy = downloaded(page, "#save-copy").path().read_text("utf-8")
    assert [word for word in ("张伟明", "13800000000", "现金", "门锁", "盗窃罪") if word in copy] == ["盗窃罪"]
    assert page.locator(".copy").text_content() == copy
    assert workspace.cases.get(2).work.keep == ()
