"""What a user does on the page, for the tests in a browser."""

import json

from playwright.sync_api import expect

HOSTILE = "<script>window.attacked=1</script><img src=x onerror=window.attacked=1>"
_DROPPED = """files => {
    const dropped = new DataTransfer();
    for (const [name, bytes] of files) dropped.items.add(new File([new Uint8Array(bytes)], name));
    return dropped;
}"""

expect.set_options(timeout=60_000)


def settle(page):
    """Wait until the page has nothing under way."""
    page.evaluate("new Promise(done => setTimeout(done))")
    expect(page.locator("#activity")).not_to_contain_text("Working")


def paste(page, text):
    page.click("nav a")
    page.fill("#text", text)
    page.press("#text", "Control+Enter")
    expect(page.locator("[data-panel=text] .text")).to_contain_text(text.splitlines()[-1])
    settle(page)


def drop(page, files, on="body"):
    """Drop files, which are given by name, and wait until they are read."""
    encoded = [[name, list(own.encode() if isinstance(own, str) else own)] for name, own in files.items()]
    page.locator("#progress [role=status]").evaluate("status => status.replaceChildren()")
    page.dispatch_event(on, "drop", {"dataTransfer": page.evaluate_handle(_DROPPED, encoded)})
    expect(page.locator("#progress [role=status]")).to_contain_text("Already here")
    settle(page)


def card(page, article):
    return page.locator(f'.card[data-id="{article}"]')


def decide(page, article, decision):
    card(page, article).locator(f"[value={decision}]").click()
    expect(card(page, article)).to_have_attribute("data-decision", decision)


def add(page, typed):
    page.fill("#typed", typed)
    page.press("#typed", "Enter")
    settle(page)


def press_on(page, selector, key="Enter"):
    """Reach a control with Tab alone, and work it."""
    is_there = "selector => document.activeElement.matches(selector)"
    assert any(page.evaluate(is_there, selector) or page.keyboard.press("Tab") for _ in range(150)), selector
    page.keyboard.press(key)
    settle(page)


def downloaded(page, button):
    with page.expect_download() as waiting:
        page.click(button)
    return waiting.value


def export(page, what):
    page.locator("#exports").evaluate("details => details.open = true")
    return downloaded(page, f"#exports [value={what}]")


def exported_rows(page):
    return [json.loads(line) for line in export(page, "reviews").path().read_bytes().splitlines()]


def lit(page):
    return "".join(page.locator(".lit").all_text_contents())
