"""Reviewing cases in Chromium: what is kept, and what is exported."""

import re
import sqlite3

import pytest
from playwright.sync_api import expect
from support import invented
from support.browsing import HOSTILE, add, card, decide, downloaded, export, exported_rows, paste, press_on, settle
from support.invented_judgments import EVENTS
from support.kept import headings, keep

import subsumo

THEFT = "被告人撬开门锁窃取现金。案发后被告人主动投案自首。"
ASSAULT = "被告人持木棍殴打被害人致轻伤。某日下午天气晴朗。"
TOKEN = "a-token-for-the-tests"


def test_a_review_survives_a_reload_and_another_tab_and_a_full_disk(visit, registry, workspace, monkeypatch):
    page = visit(registry, workspace)
    expect(page.locator("#storage")).to_contain_text("Work is kept")
    paste(page, THEFT)
    other = visit(at="#/case/1")
    decide(page, "264", "accepted")
    expect(page.locator("#activity")).to_contain_text("Saved")
    page.reload()
    expect(card(page, "264")).to_have_attribute("data-decision", "accepted")

    card(other, "264").locator("[value=rejected]").click()
    expect(other.locator("#messages")).to_contain_text("changed in another tab")
    expect(card(other, "264")).to_have_attribute("data-decision", "accepted")
    decide(other, "67", "rejected")

    def connect_to_a_full_disk(*arguments, connect=sqlite3.connect, **options):
        (connection := connect(*arguments, **options)).execute("PRAGMA max_page_count = 1")
        return connection

    monkeypatch.setattr(sqlite3, "connect", connect_to_a_full_disk)
    other.click("nav a")
    other.fill("#text", ASSAULT * 300)
    other.click("#analyse")
    expect(other.locator("#messages")).to_contain_text("Not saved: the disk is full")
    expect(other.locator("#text")).to_have_value(ASSAULT * 300)
    assert [case.work.decided for case in workspace.cases.all()] == [["264", "67"]]


@pytest.mark.parametrize("is_kept", [True, False])
def test_the_latest_review_trains_whatever_was_exported_or_cancelled(visit, registry, workspace, tmp_path, is_kept):
    page = visit(registry, workspace if is_kept else None)
    paste(page, THEFT)
    decide(page, "264", "accepted")
    export(page, "reviews").save_as(tmp_path / "exports/b.jsonl")
    decide(page, "264", "rejected")
    add(page, "234")
    export(page, "reviews").cancel()
    paste(page, ASSAULT)
    page.click(".accept-all")
    export(page, "reviews").save_as(tmp_path / "exports/a.jsonl")
    read = {case.text: (case.articles, case.unknown) for case in subsumo.read_cases(tmp_path / "exports")}
    assert read == {THEFT: (("234",), ("67",)), ASSAULT: (("234",), ())}

    page.fill("[name=query]", "门锁")
    page.select_option("[name=status]", "reviewed")
    expect(page.locator("#cases a")).to_contain_text(["234 故意伤害罪"])
    expect(page.locator("#cases a")).to_have_count(1)
    warns = "() => !dispatchEvent(new Event('beforeunload', {cancelable: true}))"
    assert (page.evaluate(warns), len(workspace.cases.page())) == ((False, 2) if is_kept else (True, 0))
    assert ("Nothing is stored" in page.inner_text("#storage")) != is_kept


def test_a_days_work_by_keyboard(visit, registry, workspace):
    for name, text in [("assault", ASSAULT), (HOSTILE, THEFT + HOSTILE), ("theft", THEFT)]:
        keep(workspace, text, name=name, suggested=headings("25"))
    page = visit(registry, workspace)

    def press(*keys):
        for key in keys:
            page.keyboard.press(key)
            settle(page)

    press("j", "a", "n", "r", "j")
    expect(page.locator("#view h1")).to_have_text(HOSTILE)
    press("Shift+A", "j", "+")
    page.keyboard.type("危险")
    expect(page.locator("#completions li")).to_contain_text(["133之一 危险驾驶罪"])
    press("ArrowDown", "Enter", "Escape", "k")
    assert [sorted(case.work.decided) for case in workspace.cases.all()] == [["133之一"], ["264", "67"], ["264", "67"]]
    assert [len(case.work.rejected) for case in workspace.cases.all()] == [0, 0, 1]
    page.go_back()
    expect(page.locator("#view h1")).to_have_text("assault")

    press("/")
    page.keyboard.type("attacked")
    press("Enter", "Enter")
    expect(page.locator("#cases a b")).to_have_text([HOSTILE])
    press_on(page, "#delete")
    press("Escape")
    assert len(workspace.cases.page()) == 3
    press_on(page, "#delete")
    press_on(page, "#confirm .danger")
    expect(page.locator("#no-cases")).to_be_visible()
    page.fill("[name=query]", "")
    page.select_option("[name=article]", "133之一")
    expect(page.locator("#cases a b")).to_have_text(["assault"])
    page.goto(page.url + "case/2")
    expect(page.locator("#messages")).to_contain_text("no such case")


def test_adding_articles_switching_the_law_and_the_report(visit, bundled, workspace, tmp_path):
    page = visit(bundled, workspace)
    paste(page, EVENTS)
    add(page, "6 and 13")
    paste(page, "被告人甲某持木棍殴打被害人乙某，致其轻伤二级。")
    decide(page, "234", "rejected")
    for typed in "盗窃罪", "67第1款", "133-1", "9999", "随便写写":
        add(page, typed)
    expect(page.locator("#messages")).to_contain_text("No article is called")
    page.click('.added [value="9999"]')
    page.fill("#typed", "26")
    page.click("#completions li:has-text('主犯')")
    settle(page)
    assert [row["articles"] for row in exported_rows(page)] == [["6", "13"], ["264", "67", "133之一", "26"]]

    downloaded(page, "#report").save_as(tmp_path / "report.html")
    page.click(".laws [value=prc-civil]")
    expect(page.locator(".core .card, .near .card").first).to_contain_text("民法典:")
    page.reload()
    expect(page.locator(".laws [aria-pressed=true]")).to_contain_text("Civil law")
    expect(page.locator(".added [data-decision=rejected]")).to_contain_text("234")

    page.goto((tmp_path / "report.html").as_uri())
    page.click("#language")
    expect(page.locator(".reviewed dt:has-text('Rejected') + dd")).to_contain_text("234 故意伤害罪")
    expect(page.locator(".reviewed dt:has-text('Added') + dd")).to_contain_text("133之一 危险驾驶罪")


def test_one_button_learns_and_the_earlier_model_can_be_chosen_again(visit, registry, workspace):
    page = visit(registry, workspace, "#/learning")
    page.click("#learn")
    expect(page.locator("#messages")).to_contain_text("Review at least 3 cases")
    for place in "东南西":
        paste(page, f"被告人在{place}村放火烧毁房屋。{invented.FILLER['zh'][1]}。")
        add(page, "放火罪")
    press_on(page, "nav [href='#/learning']")
    press_on(page, "#learn")
    expect(page.locator("tr:has-text('Accepted articles') td")).to_have_text(["0 / 3 (0%)", "3 / 3 (100%)"])
    page.go_back()
    expect(page.locator("#view header")).to_contain_text(re.compile(r" toy \(version 1"))
    expect(card(page, "114")).to_contain_text("放火罪")
    page.go_forward()
    page.get_by_label("The original model").check()
    settle(page)
    page.go_back()
    expect(page.locator(".added")).to_contain_text("114")
    assert [version.is_chosen for version in workspace.models.versions()] == [False]


def test_a_wrong_token_is_told_from_none_and_a_right_one_outlasts_a_reload(visit, registry, workspace):
    keep(workspace, THEFT)
    page = visit(registry, workspace, "#/case/1", token=TOKEN)
    expect(page.locator("#messages")).to_contain_text("needs its access token")
    page.fill("#unlock input", "a-wrong-one")
    page.click("#unlock button")
    expect(page.locator("#messages")).to_contain_text("That token is wrong")
    page.fill("#unlock input", TOKEN)
    page.press("#unlock input", "Enter")
    expect(page.locator("#unlock")).to_be_hidden()
    page.reload()
    expect(card(page, "264")).to_be_visible()
