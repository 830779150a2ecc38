"""The page and the report in Chromium."""

import json
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright
from support import invented
from support.invented_judgments import STORY, criminal, docx_of, strasbourg
from support.served import served

import subsumo

HOSTILE = "<script>window.attacked=1</script><img src=x onerror=window.attacked=1>"
SURRENDER = "被告人𠮷某主动到派出所投案，如实供述了罪行。"
CASE = f"𠮷𠮷某住在某县。{HOSTILE}\n{STORY}{SURRENDER}"

expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("needs Chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture(scope="module")
def address(browser, tmp_path_factory):
    index = subsumo.Index(tmp_path_factory.mktemp("served") / "decided")
    index.add(invented.cases(12), subsumo.load("prc-criminal"))
    with served("--precedents", index.path) as (address, _):
        yield address


@pytest.fixture
def tab(browser):
    """A tab that must end with no script error, no attack, and no request beyond this machine."""
    context, faults = browser.new_context(locale="en-GB", viewport={"width": 1280, "height": 900}), []
    context.set_default_timeout(60_000)
    tab = context.new_page()
    tab.on("pageerror", lambda error: faults.append(error))
    tab.on("request", lambda r: r.url.startswith(("http://127.0.0.1:", "file:", "blob:")) or faults.append(r.url))
    yield tab
    assert (faults, tab.evaluate("window.attacked"), tab.locator("img").count()) == ([], None, 0)
    context.close()


@pytest.fixture
def page(tab, address):
    tab.goto(address)
    expect(tab.locator("h1")).to_have_text("A journalist's fine")
    return tab


def paste(page, text):
    page.fill("#text", text)
    page.press("#text", "Control+Enter")
    expect(page.locator(".text")).to_contain_text(text.splitlines()[-1])


def downloaded(page, button):
    with page.expect_download() as waiting:
        page.click(button)
    return waiting.value


def lit(page):
    return "".join(page.locator(".lit").all_text_contents())


def test_picking_an_article_lights_its_evidence_after_wide_characters(page):
    paste(page, CASE)
    assert page.locator(".text p").all_text_contents() == CASE.splitlines()
    for article in subsumo.analyze(CASE).articles:
        page.click(f'.card[data-id="{article.id}"] .choose')
        evidence = sorted((e for e in article.evidence if e.weight > 0), key=lambda e: e.start)
        assert lit(page) == "".join(sentence.text for sentence in evidence)
        assert "".join(page.locator(".keyword").all_text_contents()) == "".join(
            word.text for sentence in evidence for word in sentence.keywords
        )
    page.click('.card[data-id="67"] .choose')
    assert SURRENDER in lit(page)
    expect(page.locator(".similar li")).to_have_count(5)


def test_upload_correct_and_export(page):
    name = "<img src=x onerror=window.attacked=1>.docx"
    files = {name: docx_of(criminal(STORY + SURRENDER)), "old.doc": b"\xd0\xcf\x11\xe0"}
    page.set_input_files("#files", [{"name": n, "mimeType": "", "buffer": content} for n, content in files.items()])
    expect(page.locator("h1")).to_have_text(name)
    expect(page.locator("#messages")).to_contain_text("old.doc: .doc files are not read")
    suggested = page.locator(".card").evaluate_all("cards => cards.map(card => card.dataset.id)")
    page.click('.card[data-id="264"] [value=accepted]')
    page.click('.card[data-id="67"] [value=rejected]')
    for article in ("第二百三十四条", "２６６，9999"):
        page.fill(".add input", article)
        page.press(".add input", "Enter")
    expect(page.locator(".added li").last).to_contain_text("Not in the model")
    page.click('.added [value="266"]')
    page.click('.added [value="9999"]')
    expect(page.locator(".added li")).to_contain_text(["故意伤害罪"])

    page.select_option("#cases", index=0)
    expect(page.locator("h1")).to_have_text("A journalist's fine")
    page.select_option("#cases", index=1)
    expect(page.locator('.card[data-id="67"] [value=rejected]')).to_have_attribute("aria-pressed", "true")
    [row] = map(json.loads, downloaded(page, "#export").path().read_text("utf-8").splitlines())
    assert (row["id"], row["articles"]) == (name, ["264", "234"])
    assert row.get("unknown", []) == [article for article in suggested if article not in ("264", "67")]
    assert (STORY in row["text"], "本院认为" in row["text"]) == (True, False)

    paste(page, STORY)
    page.click(".accept-all")
    [row] = map(json.loads, downloaded(page, "#export").path().read_text("utf-8").splitlines())
    assert (row["text"], row["articles"][0]) == (STORY, "264")


def test_the_downloaded_report_works_offline_and_switches_the_level(page, tmp_path):
    paste(page, strasbourg())
    downloaded(page, "#report").save_as(tmp_path / "report.html")
    page.context.set_offline(True)
    page.goto((tmp_path / "report.html").as_uri())
    applicant = page.locator(".entity[data-yago=applicant]").first
    for level, label in [("lkif", '"Legal Role"'), ("yago", '"applicant"'), ("none", "none")]:
        page.click(f".switch [value={level}]")
        assert applicant.evaluate("span => getComputedStyle(span, '::after').content") == label
    page.click('.card[data-id="3"] .choose')
    assert "The guards beat him in the cell." in lit(page)
    page.emulate_media(media="print")
    assert all(why.is_visible() for why in page.locator(".why").all())


def test_a_dropped_file_is_read(page):
    files = "text => { const files = new DataTransfer(); files.items.add(new File([text], 'a.txt')); return files }"
    page.dispatch_event("body", "drop", {"dataTransfer": page.evaluate_handle(files, STORY)})
    expect(page.locator("h1")).to_have_text("a.txt")


def test_chinese_by_keyboard_on_a_narrow_screen(page):
    def press_on(selector):
        assert any(
            page.keyboard.press("Tab") or page.evaluate("s => document.activeElement.matches(s)", selector)
            for _ in range(40)
        )
        page.keyboard.press("Enter")

    page.set_viewport_size({"width": 360, "height": 700})
    press_on("#language")
    expect(page.get_by_role("heading", name="建议适用的法条", exact=True)).to_be_visible()
    press_on(".examples button")
    expect(page.locator("h1")).to_have_text("交通事故")
    press_on("[value=accepted]")
    expect(page.locator("#reviewed")).to_have_text("1")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_a_refusal_clears_the_last_result(page):
    page.select_option("#model", "prc-criminal")
    expect(page.locator("#messages")).to_contain_text("the model was trained on Chinese")
    expect(page.locator(".card")).to_have_count(0)


def test_the_page_asks_for_the_token(tab):
    with served("--token", "a-token-for-the-tests") as (address, _):
        tab.goto(address)
        tab.fill("#unlock input", "a-token-for-the-tests")
        tab.press("#unlock input", "Enter")
        expect(tab.locator(".card").first).to_be_visible()
        expect(tab.locator("#unlock")).to_be_hidden()
