"""Drives a real `nivaran up --demo` with the clients that users have. Run by scripts/acceptance."""

import contextlib
import json
import os
import signal
import subprocess
import uuid
from pathlib import Path

import pytest
from support import BIN, call, eventually, payment


class Demo:
    def __init__(self, folder):
        self.folder = folder
        running = json.loads((folder / "demo" / "up.json").read_text())
        self.urls, self.admin_key, self.database_url = running["urls"], running["admin_key"], running["database_url"]

    def key(self, *roles):
        command = [BIN / "nivaran", "--data-dir", self.folder, "keys", "create", f"{roles[0]}-{uuid.uuid4().hex[:4]}"]
        return subprocess.run([*command, "--role", *roles], check=True, capture_output=True, text=True).stdout.strip()

    def nivaran(self, *args):
        command = [BIN / "nivaran", "--data-dir", self.folder, *args]
        return subprocess.run(command, check=False, capture_output=True, text=True, timeout=300)

    def api(self, path, body=None, method=None, service="core-api"):
        return call(f"{self.urls[service]}/v1/{path}", self.admin_key, body, method)

    def sql(self, statement):
        psql = Path(os.environ["NIVARAN_POSTGRES_BIN"]) / "psql"
        subprocess.run([psql, self.database_url, "-Xq", "-v", "ON_ERROR_STOP=1", "-c", statement], check=True)

    def failed_payment(self, channel="upi_p2p"):
        txn_id = f"TEST-{uuid.uuid4().hex[:12]}"
        self.api(f"transactions/{txn_id}", payment(channel=channel), "PUT")
        return txn_id


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    folder = tmp_path_factory.mktemp("nivaran")
    log = folder / "log"
    with log.open("w") as output:
        command = [BIN / "nivaran", "up", "--demo", "--port", "0", "--data-dir", folder]
        up = subprocess.Popen(command, stdout=output, stderr=output)
    try:
        eventually(lambda: up.poll() is not None or "Ready." in log.read_text())
        assert up.poll() is None, log.read_text()
        running = Demo(folder)
        eventually(lambda: running.api("health")["knowledge_base"]["documents"] == 4)
        yield running
    finally:
        up.send_signal(signal.SIGINT)
        up.wait(60)


@pytest.fixture
def spawn():
    """Starts processes that are killed when the test ends."""
    with contextlib.ExitStack() as stack:

        def start(*command, **options):
            process = stack.enter_context(subprocess.Popen(command, **options))
            stack.callback(process.kill)
            return process

        yield start
