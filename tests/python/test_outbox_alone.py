"""The outbox without the bank: the docs' examples, and webhooks as the official library verifies them."""

import contextlib
import json
import os
import ssl
import subprocess
import sys
import tempfile
import threading
import uuid
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

import psycopg
import pytest
from standardwebhooks import Webhook, WebhookVerificationError
from support import BIN, DATABASE, ROOT, eventually, free_port, run, sql


def example(language, name):
    program, extension = {"python": (sys.executable, "py"), "node": ("node", "js")}[language]
    return program, ROOT / "examples" / language / f"{name}.{extension}"


class Installation:
    """The outbox's tables and a relay, and nothing of the bank."""

    def __init__(self, spawn, log, **relay_settings):
        name, listen = f"shop_{uuid.uuid4().hex}", f"127.0.0.1:{free_port()}"
        sql(f"CREATE DATABASE {name}")
        self.env = os.environ | {"DATABASE_URL": DATABASE.removesuffix("postgres") + name}
        self.nivaran("migrate", "--only", "outbox")
        key = self.nivaran("keys", "create", "admin", "--role", "admin").strip()
        self.env |= {"NIVARAN_URL": f"http://{listen}", "NIVARAN_API_KEY": key}
        command = [BIN / "outbox-relay", "--events-queue", "postgres", "--listen", listen]
        with log.open("w") as output:
            spawn(*command, env=self.env | relay_settings, stderr=output)
        eventually(lambda: self.succeeds("events", "list"))

    def nivaran(self, *arguments):
        return run(BIN / "nivaran", *arguments, env=self.env)

    def succeeds(self, *arguments):
        return (
            subprocess.run([BIN / "nivaran", *arguments], env=self.env, capture_output=True, check=False).returncode
            == 0
        )

    def write_events(self, event_type, count):
        self.query(
            f"""INSERT INTO ops.outbox (event_id, event_type, event_version, aggregate_type, aggregate_id, payload)
                SELECT gen_random_uuid(), '{event_type}', 1, 'order', id, '{{"quantity": 1}}'
                FROM generate_series(1, {count}) id RETURNING 1"""
        )

    def events(self, state):
        return json.loads(self.nivaran("events", "list", "--state", state, "--json"))["items"]

    def query(self, statement):
        with psycopg.connect(self.env["DATABASE_URL"]) as db:
            return db.execute(statement).fetchall()


@contextlib.contextmanager
def transaction_pooler(url):
    """PgBouncer, which refuses to run as root."""
    address, port = urlsplit(url), free_port()
    with tempfile.TemporaryDirectory(dir="/tmp") as name:
        folder = Path(name)
        folder.chmod(0o755)
        (folder / "users").write_text(f'"{address.username}" "{address.password}"')
        (folder / "ini").write_text(
            f"[databases]\n* = host=127.0.0.1 port={address.port}\n[pgbouncer]\nlisten_addr = 127.0.0.1\n"
            f"listen_port = {port}\nunix_socket_dir =\nauth_file = users\npool_mode = transaction\n"
        )
        user = "nobody" if os.geteuid() == 0 else None
        with subprocess.Popen([os.environ["TEST_PGBOUNCER"], "--quiet", "ini"], cwd=folder, user=user) as pooler:
            try:
                yield url.replace(f":{address.port}/", f":{port}/")
            finally:
                pooler.kill()


@pytest.mark.parametrize("language", ["python", "node"])
@pytest.mark.parametrize("connect", [contextlib.nullcontext, transaction_pooler], ids=["direct", "pooled"])
def test_the_examples_survive_a_repeat_a_bad_event_and_a_lost_connection(spawn, tmp_path, language, connect):
    shop = Installation(spawn, tmp_path / "relay.log")
    with connect(shop.env["DATABASE_URL"]) as url:
        env = shop.env | {"DATABASE_URL": url, "PGAPPNAME": "example"}
        consumer = spawn(*example(language, "consumer"), env=env, stdout=subprocess.PIPE, text=True)
        eventually(lambda: shop.query("SELECT FROM ops.consumers"))
        run(*example(language, "producer"), env=env)
        [event] = eventually(lambda: shop.events("processed"))
        shop.nivaran("events", "replay", event["event_id"])
        assert [consumer.stdout.readline() for _ in range(2)] == [f"Handled {event['event_id']}.\n"] * 2
        assert shop.query("SELECT * FROM reservations") == [(event["aggregate_id"], 3)]

        shop.query("""SELECT ops.enqueue('OrderPlaced', 'bad', '{"quantity": "a secret"}')""")
        [failing] = eventually(lambda: shop.events("failing"))
        assert failing["failed_attempts"][0]["cause"] in ("InvalidTextRepresentation", "database error 22P02")

        assert shop.query("SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE application_name = 'example'")
        shop.write_events("OrderCancelled", 1)
        shop.write_events("OrderPlaced", 1)
        eventually(lambda: len(shop.events("processed")) == 3)
        assert shop.query("SELECT count(*) FROM reservations") == [(2,)]


def test_the_example_webhook_accepts_a_burst_at_the_first_try(spawn, tmp_path):
    settings = {"NIVARAN_WEBHOOK_ALLOW": "127.0.0.1", "NIVARAN_SECRETS_KEY": "k" * 32}
    shop, port = Installation(spawn, tmp_path / "relay.log", **settings), str(free_port())
    put = ["subscriptions", "put", "crm", "--types", "OrderPlaced", "--json", "--webhook", f"http://127.0.0.1:{port}/"]
    env = os.environ | {"PORT": port, "WEBHOOK_SECRET": json.loads(shop.nivaran(*put))["secret"]}
    spawn(*example("python", "webhook"), env=env, stdout=subprocess.DEVNULL)
    eventually(lambda: shop.succeeds("subscriptions", "test", "crm"))
    shop.write_events("OrderPlaced", 1000)
    eventually(lambda: not shop.query("SELECT FROM ops.unfinished_deliveries"))

    assert shop.query("SELECT attempts FROM ops.tracked_deliveries WHERE NOT is_test") == []


class Receiver(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.calls.append((self.rfile.read(int(self.headers["Content-Length"])), dict(self.headers)))
        self.send_response(204)
        self.end_headers()


@pytest.fixture
def receiver(tmp_path):
    """An HTTPS server on loopback, whose certificate is for the name localhost alone."""
    request = "openssl req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=tests -addext subjectAltName=DNS:localhost"
    run(*f"{request} -addext basicConstraints=critical,CA:FALSE -keyout key.pem -out cert.pem".split(), cwd=tmp_path)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(tmp_path / "cert.pem", tmp_path / "key.pem")
    with ThreadingHTTPServer(("127.0.0.1", 0), Receiver) as server:
        server.socket, server.calls = context.wrap_socket(server.socket, server_side=True), []
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


def verifies(secret, call):
    try:
        return Webhook(secret).verify(*call)["event_id"] == call[1]["webhook-id"]
    except WebhookVerificationError:
        return False


def test_the_official_library_verifies_deliveries_across_a_rotation(spawn, receiver, tmp_path):
    trust = {"NIVARAN_WEBHOOK_ALLOW": "127.0.0.1", "SSL_CERT_FILE": str(tmp_path / "cert.pem")}
    shop = Installation(spawn, tmp_path / "relay.log", NIVARAN_SECRETS_KEY="k" * 32, **trust)
    put = ["subscriptions", "put", "crm", "--types", "OrderPlaced", "--json", "--webhook"]
    old = json.loads(shop.nivaran(*put, f"https://127.0.0.1:{receiver.server_port}/"))["secret"]
    with pytest.raises(AssertionError, match="invalid peer certificate"):
        shop.nivaran("subscriptions", "test", "crm")
    shop.nivaran(*put, f"https://localhost:{receiver.server_port}/")

    def deliver():
        shop.query(
            """INSERT INTO ops.outbox (event_id, event_type, event_version, aggregate_type, aggregate_id, payload)
               VALUES (gen_random_uuid(), 'OrderPlaced', 1, 'order', '7', '{"item": "चाय ₹10"}') RETURNING 1"""
        )
        return eventually(lambda: receiver.calls and receiver.calls.pop())

    before = deliver()
    new = json.loads(shop.nivaran("subscriptions", "rotate-secret", "crm", "--json"))["secret"]
    during = deliver()
    shop.query("UPDATE ops.subscription_secrets SET expires_at = expires_at - interval '24 hours' RETURNING 1")
    after = deliver()

    assert [verifies(old, call) for call in (before, during, after)] == [True, True, False]
    assert [verifies(new, call) for call in (before, during, after)] == [False, True, True]
    assert not verifies(new, (after[0].replace(b"10", b"99"), after[1]))
