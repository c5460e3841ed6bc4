"""The console in headless Chromium. With SCREENSHOTS set to a folder, it also saves a picture of each page."""

import os
import re
import shutil
import urllib.error
import urllib.request

import pytest
from playwright.sync_api import expect, sync_playwright
from support import DIRECT, eventually

MARKUP = '<img src=x onerror="document.title=1"><script>document.title=2</script> & </textarea>"पैसे"'
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    flags = ["--disable-gpu", "--disable-quic", "--no-proxy-server", "--disable-component-update"]
    program = shutil.which("chromium") or shutil.which("google-chrome")
    with sync_playwright() as playwright:
        # Chromium's sandbox cannot run as root.
        yield playwright.chromium.launch(executable_path=program, args=flags, chromium_sandbox=os.geteuid() != 0)


@pytest.fixture
def sign_in(browser, demo):
    complaints = []

    def as_role(role):
        page = browser.new_context(
            base_url=demo.urls["ops-console"], viewport={"width": 1280, "height": 800}
        ).new_page()
        page.on(
            "console", lambda message: "Content Security Policy" in message.text and complaints.append(message.text)
        )
        page.on("pageerror", lambda error: complaints.append(error.message))
        page.goto("/desk")
        look(page, "sign-in")
        page.keyboard.type(demo.key(role))
        page.keyboard.press("Enter")
        expect(page.get_by_role("button", name="Sign out")).to_be_visible()
        return page

    yield as_role
    assert complaints == []


def look(page, name):
    """Checks that the page fits a phone as well as a desk."""
    page.wait_for_load_state()
    for width, suffix in ((375, "-narrow"), (1280, "")):
        page.set_viewport_size({"width": width, "height": 800})
        assert page.evaluate("document.documentElement.scrollWidth") <= width, name
        if folder := os.environ.get("SCREENSHOTS"):
            page.screenshot(path=f"{folder}/{name}{suffix}.png")


def press(page, name):
    page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name)).first.click()
    page.wait_for_load_state()


def test_each_role_sees_only_its_own_pages(sign_in):
    sections = {
        "agent": ["Desk", "Documents"],
        "analyst": ["Desk", "Reviews", "Documents"],
        "operator": ["Pipeline", "Documents"],
    }
    for role, own in sections.items():
        page = sign_in(role)
        assert page.get_by_role("navigation", name="Sections").get_by_role("link").all_inner_texts() == own
        for section in ("Desk", "Reviews", "Pipeline", "Documents"):
            assert page.goto(f"/{section.lower()}").status == (200 if section in own else 403)
    page.goto("/desk")
    look(page, "forbidden")

    page = sign_in("supervisor")
    look(page, "desk")
    with page.expect_download() as report:
        page.get_by_role("link", name="Download report").click()
    assert report.value.path().read_text("utf-8-sig").startswith("dispute_id,")
    page.goto("/desk?view=all")
    press(page, "Next page")
    page.get_by_role("row").filter(has_text="Auto reversed").first.get_by_role("link").click()
    look(page, "case-reversed")
    page.goto("/documents")
    expect(page.get_by_text("POL-AML-04")).to_have_count(0)
    look(page, "documents")
    page.get_by_label("Question").fill("When must the money be back?")
    press(page, "Search")
    look(page, "passages")
    press(page, "Failed UPI payments")
    look(page, "document")
    press(page, "Sign out")
    assert page.goto("/desk").url.endswith("/sign-in")


def test_a_dispute_with_markup_is_raised_once_and_upheld_by_someone_else(sign_in, demo):
    txn_id, agent = demo.failed_payment("imps"), sign_in("agent")
    agent.get_by_role("searchbox").fill(txn_id)
    press(agent, "Search")
    look(agent, "search")
    press(agent, "Raise")
    agent.get_by_label("What the customer says").fill(MARKUP)
    agent.get_by_label("Amount in rupees").fill("450,50")
    press(agent, "Raise the dispute")
    expect(agent.get_by_role("alert")).to_contain_text("commas")
    expect(agent.get_by_label("What the customer says")).to_have_value(MARKUP)
    look(agent, "raise")

    agent.get_by_label("Amount in rupees").fill("")
    form = agent.evaluate("Object.fromEntries(new FormData(document.querySelector('main form')))")
    agent.get_by_role("button", name="Raise the dispute").dblclick()
    expect(agent.get_by_role("status")).to_have_text("The dispute has been raised.")
    agent.reload()
    assert agent.request.post("/desk/raise", form=form).url == agent.url
    expect(agent.locator("blockquote")).to_have_text(MARKUP)
    assert agent.title() == f"Dispute on {txn_id} · Nivaran" and agent.locator("main img, main script").count() == 0
    expect(agent.get_by_role("button", name="Uphold")).to_have_count(0)

    supervisor = sign_in("supervisor")
    supervisor.goto(agent.url)
    expect(supervisor.locator(".overview")).to_contain_text("13 Nov 2026")
    expect(supervisor.get_by_role("heading", level=1)).to_contain_text("₹49,139.45")
    look(supervisor, "case-open")
    supervisor.get_by_role("button", name="Uphold and refund").dblclick()
    expect(supervisor.locator(".heading .badge")).to_have_text("Upheld")
    assert [len(demo.api(f"{things}?txn_id={txn_id}")["items"]) for things in ("disputes", "credits")] == [1, 1]
    press(agent, "Withdraw")
    expect(agent.get_by_role("alert")).to_have_text("The dispute is upheld by now.")


def test_a_rejection_waits_for_the_ombudsman_who_approves_it(sign_in, demo):
    txn_id, supervisor, ombudsman = demo.failed_payment("imps"), sign_in("supervisor"), sign_in("ombudsman")
    dispute_id = demo.api("disputes", {"txn_id": txn_id, "reason_code": "duplicate"})["dispute_id"]
    supervisor.goto(f"/desk/disputes/{dispute_id}")
    supervisor.get_by_label("Note").fill("It was charged once.")
    press(supervisor, "Reject")
    expect(supervisor.get_by_role("status")).to_contain_text("waits for approval")
    expect(supervisor.get_by_role("button", name="Approve")).to_have_count(0)

    ombudsman.goto(supervisor.url)
    look(ombudsman, "case-awaiting-approval")
    press(ombudsman, "Approve")
    expect(ombudsman.locator(".heading .badge")).to_have_text("Rejected")


def test_a_form_from_elsewhere_does_nothing_and_scripts_cannot_read_the_cookie(sign_in, demo):
    txn_id, page = demo.failed_payment(), sign_in("agent")
    response = page.goto(f"/desk/raise?txn_id={txn_id}")
    assert "default-src 'none'" in response.headers["content-security-policy"]
    (cookie,) = page.context.cookies()
    assert cookie["httpOnly"] and page.evaluate("document.cookie") == ""

    form = page.evaluate("Object.fromEntries(new FormData(document.querySelector('main form')))")
    assert page.request.post("/desk/raise", form={**form, "csrf": "guess"}).status == 403
    for headers in ({"Sec-Fetch-Site": "same-site"}, {"Origin": "http://127.0.0.1:1"}):
        assert page.request.post("/desk/raise", form=form, headers=headers).status == 403
    assert demo.api(f"disputes?txn_id={txn_id}")["items"] == []
    with pytest.raises(urllib.error.HTTPError, match="403"):
        DIRECT.open(
            urllib.request.Request(demo.urls["ops-console"] + "/sign-in", b"key=x", {"Sec-Fetch-Site": "cross-site"})
        )
    assert "unknown or has been revoked" in page.request.post("/sign-in", form={"key": "a\nb"}).text()


def test_an_analyst_clears_a_review(sign_in):
    page = sign_in("analyst")
    press(page, "Reviews")
    look(page, "reviews")
    page.get_by_role("table").get_by_role("link").first.click()
    look(page, "review")
    page.get_by_label("Note").fill("A known payee.")
    press(page, "Clear")
    expect(page.locator(".timeline li").last).to_contain_text(re.compile("Cleared.*A known payee.", re.DOTALL))


def test_an_operator_redrives_a_dead_letter_and_is_told_when_figures_are_stale(sign_in, demo):
    demo.sql("UPDATE ops.queues SET visibility_seconds = 1 WHERE max_receives IS NOT NULL")
    demo.sql("ALTER TABLE ops.credits ADD CONSTRAINT broken CHECK (false) NOT VALID")
    txn_id, page = demo.failed_payment(), sign_in("operator")
    demo.api("disputes", {"txn_id": txn_id, "reason_code": "failed_but_debited"})
    (demo.folder / "demo/inbox/minutes.txt").write_text("No header.")
    for queue in ("domain-events", "ingest-queue"):
        expect(page.get_by_text(f"dead letters from {queue}: 1")).to_be_visible()
    look(page, "pipeline")
    page.context.set_offline(True)
    expect(page.get_by_text("These figures are stale")).to_be_visible()
    page.context.set_offline(False)
    expect(page.get_by_text("These figures are stale")).to_be_hidden()

    press(page, "Documents")
    expect(page.locator("main")).to_contain_text(re.compile("no header block.*inbox/minutes.txt", re.DOTALL))
    page.goto("/pipeline/events")
    look(page, "events")
    press(page, "Dead letters")
    look(page, "dead-letters")
    press(page, "evt_")
    expect(page.locator(".timeline li")).to_have_count(5)
    look(page, "event")

    demo.sql("ALTER TABLE ops.credits DROP CONSTRAINT broken")
    page.go_back()
    press(page, "Redrive all")
    look(page, "confirm")
    assert demo.api("dlq", service="events-worker")["depth"] == 1
    press(page, "Yes, redrive")
    eventually(lambda: demo.api(f"credits?txn_id={txn_id}")["items"])
    press(page, "Discard")
    page.get_by_label("Reason").fill("Not a policy.")
    press(page, "Yes, discard")
    expect(page.get_by_text("None, so there is nothing to do.")).to_have_count(2)
