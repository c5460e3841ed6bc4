"""The rehearsal of docs/fraud.md: `nivaran up` under libfaketime."""

import contextlib
import json
import os
import signal
import subprocess

from support import BIN, call, eventually, payment


@contextlib.contextmanager
def desk_on(time, folder):
    command = ["faketime", f"{time} IST", BIN / "nivaran", "up", "--port", "0", "--data-dir", folder / "data"]
    settings = {**os.environ, "FAKETIME_DONT_FAKE_MONOTONIC": "1", "NIVARAN_UNASKED_FROM": "2027-01-01"}
    settings.pop("DATABASE_URL", None)
    log = folder / "log"
    with log.open("w") as output:
        wrapper = subprocess.Popen(command, env=settings, stdout=output, stderr=output, start_new_session=True)
    try:
        eventually(lambda: wrapper.poll() is not None or "Ready." in log.read_text())
        assert wrapper.poll() is None, log.read_text()
        up = json.loads((folder / "data" / "up.json").read_text())
        yield lambda path, *rest: call(f"{up['urls']['core-api']}/v1/{path}", up["admin_key"], *rest)
    finally:
        # As Ctrl-C does, since faketime passes no signal on.
        os.killpg(wrapper.pid, signal.SIGINT)
        wrapper.wait(60)
        eventually(lambda: not (folder / "data" / "postgres" / "data" / "postmaster.pid").exists())


def test_next_years_deadlines_come_due_under_a_clock_that_is_set_ahead(tmp_path):
    with desk_on("2027-01-06 10:00", tmp_path) as api:
        card = payment(channel="ecom", status="succeeded", initiated_at="2027-01-04T10:00:00+05:30")
        api("transactions/CARD", card, "PUT")
        api("transactions/UPI", payment(initiated_at="2027-01-06T09:00:00+05:30"), "PUT")
        dispute = "disputes/" + api("disputes", {"txn_id": "CARD", "reason_code": "unauthorised"})["dispute_id"]
        api(f"{dispute}/assessment", {"cause": "bank", "account_type": "credit_card"}, "PUT")
        deadlines = [api(dispute)[name] for name in ("provisional_due_at", "tat_due_at")]
        assert deadlines == ["2027-01-11T18:30:00Z", "2027-02-20T18:30:00Z"]
        assert api("stats")["unattended"] == {"count": 1, "paise": 4913945, "late": 0}

    with desk_on("2027-01-12 10:00", tmp_path) as api:
        eventually(lambda: "provisional_breached" in [entry["kind"] for entry in api(f"{dispute}/timeline")["items"]])
        assert api(f"{dispute}/provisional-credit", {})["spendable"] is False
        [credit] = eventually(lambda: api("credits?txn_id=UPI")["items"])
        assert credit["created_at"].startswith("2027-01-12")
        eventually(lambda: api("health")["status"] == "ok")
