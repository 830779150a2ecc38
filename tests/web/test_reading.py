"""Reading an answer in Chromium: its evidence, a narrow screen, both languages and both themes."""

import re

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from support.browsing import HOSTILE, card, downloaded, drop, lit, paste, press_on, settle
from support.invented_judgments import EVENTS, STORY, criminal, strasbourg
from support.kept import keep, review

import subsumo
from subsumo.records import DecidedCase
from subsumo.workspace import learning
from subsumo.workspace.precedents import prepared

SURRENDER = "被告人𠮷某主动到派出所投案，如实供述了罪行。"
CASE = f"𠮷𠮷某住在某县。{HOSTILE}\n{STORY}{SURRENDER}"
LONG = strasbourg("The file was sent to the capital.\n" * 120 + EVENTS + "\nThe file was sent back." * 120)
# What is not the case's own text, nor a name.
PAGE_TEXT = """() => {
    const own = [...document.querySelectorAll('.text, .quote, #view h1, #cases, .examples button, #language, .brand')];
    own.forEach(part => part.hidden = true);
    const text = document.body.innerText;
    own.forEach(part => part.hidden = false);
    return text;
}"""


def test_picking_an_article_lights_its_evidence_after_wide_characters(visit, bundled):
    paste(page := visit(bundled), CASE)
    assert page.locator(".text p").all_text_contents() == CASE.splitlines()
    for article in subsumo.analyze(CASE).articles:
        card(page, article.id).locator(".choose").click()
        evidence = sorted((e for e in article.evidence if e.weight > 0), key=lambda e: e.start)
        assert lit(page) == "".join(sentence.text for sentence in evidence)
        assert "".join(page.locator(".keyword").all_text_contents()) == "".join(
            word.text for sentence in evidence for word in sentence.keywords
        )
    card(page, "67").locator(".choose").click()
    assert "主动到派出所投案" in lit(page)


def test_a_long_judgment_on_a_desk_on_a_phone_and_offline(visit, bundled, workspace, tmp_path):
    drop(page := visit(bundled, workspace), {"long.txt": LONG})
    start = page.locator(".quote").first.get_attribute("data-start")
    evidence, ruling = page.locator(f'.text [data-start="{start}"]'), page.locator("[data-section=ruling]")
    expect(evidence).to_be_in_viewport()
    press_on(page, ".sections [value=ruling]")
    expect(ruling).to_be_in_viewport()
    expect(evidence).not_to_be_in_viewport()

    page.set_viewport_size({"width": 390, "height": 750})
    page.locator(".quote").first.click()
    expect(evidence).to_be_in_viewport()
    page.click(".jumps [value=answer]")
    expect(page.locator(".choose").first).to_be_in_viewport()
    expect(evidence).not_to_be_in_viewport()
    expect(page.locator(".jumps")).to_be_in_viewport()
    page.press(".jumps [value=text]", "Enter")
    expect(evidence).to_be_in_viewport()
    expect(evidence).to_be_focused()

    downloaded(page, "#report").save_as(tmp_path / "report.html")
    page.context.set_offline(True)
    page.goto((tmp_path / "report.html").as_uri())
    applicant = page.locator(".entity[data-yago=applicant]").first
    for level, label in [("lkif", '"Legal Role"'), ("yago", '"applicant"'), ("none", "none")]:
        page.click(f".switch [value={level}]")
        assert applicant.evaluate("span => getComputedStyle(span, '::after').content") == label
    card(page, "3").locator(".choose").click()
    assert "The guards beat him in the cell." in lit(page)
    page.emulate_media(media="print")
    assert all(why.is_visible() for why in page.locator(".suggested .why").all())


def test_on_the_chinese_page_only_the_case_is_in_english(visit, bundled, workspace):
    page = visit(bundled, workspace)
    press_on(page, "#language")
    drop(page, {"甲.txt": EVENTS, "乙.jsonl": '{"text": ""}\n{', "丙.xls": b"\xd0\xcf\x11\xe0"})
    expect(page.locator(".version")).to_contain_text("《欧洲人权公约》")
    names = {"Subsumo", "echr", "txt", "jsonl", "JSON", "xls", "xlsx", "Excel"}
    assert set(re.findall("[A-Za-z]{2,}", page.evaluate(PAGE_TEXT))) <= names
    page.reload()
    expect(page.get_by_role("heading", name="建议适用的法条", exact=True)).to_be_visible()


def test_every_screen_is_accessible_in_both_themes_and_fits_a_phone(visit, bundled, registry, workspace):
    for n in range(3):
        keep(workspace, criminal(f"{STORY}第{n}次。电话13800000000。"), review(["264", "9999"], ["67"]))
    keep(workspace, strasbourg())
    workspace.precedents.add([prepared(DecidedCase(id="decided", text=criminal(), articles=()))])
    learning.learn(list(workspace.cases.all()), registry.models, workspace.models)
    page, axe, faults = visit(bundled, workspace), Axe(), []
    page.evaluate(axe.axe_script)
    violations = "axe.run({resultTypes: ['violations']}).then(found => found.violations)"
    steps = [
        "nav a",
        "#cases a",
        "#cases li:last-child a",
        "#found button",
        "#precedent button",
        ".tabs [value=fields]",
    ]
    steps += [".tabs [value=anonymized]", "nav [href='#/library']", "nav [href='#/learning']"]
    for step in steps:
        page.click(step)
        settle(page)
        if step == "#precedent button":
            continue
        for scheme, width, paper in [("dark", 390, "rgb(21, 24, 30)"), ("light", 1360, "rgb(246, 244, 239)")]:
            page.emulate_media(color_scheme=scheme)
            page.set_viewport_size({"width": width, "height": 860})
            expect(page.locator("html")).to_have_css("background-color", paper)
            assert page.evaluate("document.documentElement.scrollWidth") <= width, step
            serious = [own for own in page.evaluate(violations) if own["impact"] in ("serious", "critical")]
            faults += [(step, scheme, own["id"], own["nodes"][0]["html"]) for own in serious]
    assert faults == []
