"""The outbox without the bank: the docs' Python example, and webhooks as the official library verifies them."""

import json
import os
import ssl
import subprocess
import sys
import threading
import uuid
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import psycopg
import pytest
from standardwebhooks import Webhook, WebhookVerificationError
from support import BIN, DATABASE, ROOT, eventually, free_port, run, sql

EXAMPLES = ROOT / "examples" / "python"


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

    def place_order(self):
        run(sys.executable, EXAMPLES / "producer.py", env=self.env)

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


def test_the_example_reserves_stock_once_though_its_event_comes_twice(spawn, tmp_path):
    shop = Installation(spawn, tmp_path / "relay.log")
    shop.place_order()
    consumer = spawn(sys.executable, EXAMPLES / "consumer.py", env=shop.env, stdout=subprocess.PIPE, text=True)
    [event] = eventually(lambda: shop.events("processed"))
    shop.nivaran("events", "replay", event["event_id"])
    eventually(lambda: shop.events("processed") and not shop.query("SELECT FROM ops.queue_messages"))

    assert [consumer.stdout.readline() for _ in range(2)] == [f"Handled {event['event_id']}.\n"] * 2
    assert shop.query("SELECT * FROM reservations") == [(event["aggregate_id"], 3)]


def test_the_example_consumer_outlives_its_connection_and_acts_on_its_own_type_alone(spawn, tmp_path):
    shop = Installation(spawn, tmp_path / "relay.log")
    spawn(sys.executable, EXAMPLES / "consumer.py", env=shop.env | {"PGAPPNAME": "example"})
    shop.place_order()
    eventually(lambda: shop.events("processed"))
    assert shop.query("SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE application_name = 'example'")
    shop.write_events("OrderCancelled", 1)
    shop.place_order()
    eventually(lambda: len(shop.events("processed")) == 3)

    assert shop.query("SELECT count(*) FROM reservations") == [(2,)]


def test_the_example_webhook_accepts_a_burst_at_the_first_try(spawn, tmp_path):
    settings = {"NIVARAN_WEBHOOK_ALLOW": "127.0.0.1", "NIVARAN_SECRETS_KEY": "k" * 32}
    shop, port = Installation(spawn, tmp_path / "relay.log", **settings), str(free_port())
    put = ["subscriptions", "put", "crm", "--types", "OrderPlaced", "--json", "--webhook", f"http://127.0.0.1:{port}/"]
    env = os.environ | {"PORT": port, "WEBHOOK_SECRET": json.loads(shop.nivaran(*put))["secret"]}
    spawn(sys.executable, EXAMPLES / "webhook.py", env=env, stdout=subprocess.DEVNULL)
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
