"""The check that the specs only grow must be able to fail. Each case changes one thing in the real specs."""

import json
import shutil
import subprocess
import sys

import pytest
from support import ROOT

GONE = object()
SCHEMAS = "core-api.json components schemas"
LIST = "core-api.json paths /v1/disputes get"

BREAKS = [
    ("core-api.json paths /v1/stats", GONE, "/v1/stats is gone"),
    (f"{LIST} responses 200", GONE, "200 is gone"),
    (f"{LIST} operationId", "disputes", 'it was "list_disputes"'),
    (f"{LIST} parameters 0", GONE, "query status is gone"),
    (f"{LIST} parameters 0 required", True, "it is now required"),
    (f"{LIST} parameters 0", {"in": "query", "name": "desk", "required": True}, "the new parameter query desk"),
    (f"{SCHEMAS} Dispute properties description", GONE, "description is gone"),
    (f"{SCHEMAS} Dispute properties amount_paise type", ["integer", "null"], "type was integer"),
    (f"{SCHEMAS} Dispute required", [], "dispute_id may now be missing"),
    (f"{SCHEMAS} Channel enum 0", GONE, "the value upi_p2p is gone"),
    (f"{SCHEMAS} Complaint required", ["txn_id", "reason_code", "description"], "description is now required"),
    (f"{SCHEMAS} Complaint properties description maxLength", 10, "maxLength was 2000"),
    (f"{SCHEMAS} Complaint properties description pattern", "^a", "pattern is a new restriction"),
    ("events/DisputeRaised.v1.json properties payload properties txn_id", GONE, "txn_id is gone"),
]
GROWTH = [
    (f"{SCHEMAS} Dispute properties branch", {"type": "string"}),
    (f"{SCHEMAS} Dispute properties description description", "Other words."),
    (f"{SCHEMAS} Complaint properties description maxLength", 5000),
    (f"{SCHEMAS} Complaint required", ["txn_id"]),
]


def check_after(folder, place, value):
    shutil.copytree(ROOT / "openapi", folder / "new")
    name, *keys = place.split()
    keys = [int(key) if key == "0" else key for key in keys]
    node = spec = json.loads((folder / "new" / name).read_bytes())
    for key in keys[:-1]:
        node = node[key]
    if value is GONE:
        del node[keys[-1]]
    else:
        node[keys[-1]] = value
    (folder / "new" / name).write_text(json.dumps(spec))
    command = [sys.executable, ROOT / "scripts/lib/spec_growth.py", ROOT / "openapi", folder / "new"]
    return subprocess.run(command, capture_output=True, text=True, check=False)


@pytest.mark.parametrize(("place", "value", "cause"), BREAKS)
def test_a_break_is_named(tmp_path, place, value, cause):
    run = check_after(tmp_path, place, value)
    assert (run.returncode, cause in run.stdout) == (1, True), run.stdout + run.stderr


@pytest.mark.parametrize(("place", "value"), GROWTH)
def test_growth_passes(tmp_path, place, value):
    run = check_after(tmp_path, place, value)
    assert run.returncode == 0, run.stdout + run.stderr
