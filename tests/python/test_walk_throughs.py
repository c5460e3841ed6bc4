"""Types the commands of docs/walk-throughs.md into a shell, and looks for the output that the page shows."""

import contextlib
import json
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import psycopg
import pytest
from support import BIN, ROOT, eventually, free_port, nivaran_up

PAGE = (ROOT / "docs/walk-throughs.md").read_text()
INTRODUCTION, *WALK_THROUGHS, _CLEARING_UP = PAGE.split("\n## ")


def blocks(language, text):
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


@pytest.fixture
def desk(tmp_path):
    """An empty desk, whose queue delivers again after a second and not a minute. Yields its address."""
    folder = tmp_path / "desk"
    with nivaran_up(folder, tmp_path / "up.log"):
        running = json.loads((folder / "up.json").read_text())
        with psycopg.connect(running["database_url"]) as db:
            db.execute("UPDATE ops.queues SET visibility_seconds = 1 WHERE name = 'domain-events'")
        yield running["urls"]["core-api"].removeprefix("http://")


@pytest.mark.parametrize("walk_through", WALK_THROUGHS, ids=lambda text: text.splitlines()[0])
def test_it_prints_what_the_page_shows(walk_through, desk, tmp_path):
    # The blocks before this one start the desk, and install what these tests have already.
    script = blocks("sh", INTRODUCTION)[-1] + "".join(blocks("sh", walk_through))
    webhook_port = str(free_port())
    for theirs, ours in {"8080": desk, "8091": f"127.0.0.1:{free_port()}", "9000": f"127.0.0.1:{webhook_port}"}.items():
        script = script.replace(f"127.0.0.1:{theirs}", ours)
    folders = [BIN, Path(sys.executable).parent, os.environ["NIVARAN_POSTGRES_BIN"], os.environ["PATH"]]
    env = os.environ | {"PATH": ":".join(map(str, folders)), "NIVARAN_DATA_DIR": str(tmp_path / "desk")}
    shown = "".join(blocks("text", walk_through)).splitlines()
    expected = re.compile("(?s:.*)".join(re.escape(line).replace("…", r"\w+") for line in shown))
    assert shown

    log = tmp_path / "shell.log"
    with log.open("w") as output:
        options = {"cwd": ROOT, "stdout": output, "stderr": output, "start_new_session": True}
        shell = subprocess.Popen(["bash", "-ec", script], env=env | {"PORT": webhook_port}, **options)
    try:
        assert shell.wait(180) == 0
        eventually(lambda: expected.search(log.read_text()))
    finally:
        print(log.read_text())
        with contextlib.suppress(ProcessLookupError):
            os.killpg(shell.pid, signal.SIGKILL)
