"""The demo shows each kind of case."""


def test_the_demo_has_each_kind_of_case(demo):
    waiting = demo.api("stats")["waiting"]
    assert [kind for kind, work in waiting.items() if not work["count"]] == []

    complaints = demo.api("complaints")["items"]
    assert max(len(complaint["payments"]) for complaint in complaints) == 3
    first_payments = [complaint["payments"][0] for complaint in complaints if complaint["waiting"]]
    assert sorted(len(payment["candidates"]) for payment in first_payments) == [0, 2]

    disputes = demo.api("disputes?limit=200")["items"]
    entries = [entry for it in disputes for entry in demo.api(f"disputes/{it['dispute_id']}/timeline")["items"]]
    kinds = {"assigned", "reason_changed", "approval_requested", "approved", "evidence_added", "redacted"}
    assert kinds <= {entry["kind"] for entry in entries}
    assert any(entry["detail"].get("why") == "the dispute has been reopened" for entry in entries)
