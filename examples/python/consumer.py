"""Reserves stock once for each order, however often its event arrives."""

import json
import os
import sys
import time
from typing import Any

import psycopg

CONSUMER = "warehouse"
QUEUE = "domain-events"
URL = os.environ["DATABASE_URL"]
DIRECT_URL = os.environ.get("NIVARAN_DIRECT_DATABASE_URL", URL)


def apply(db: psycopg.Connection, event: dict[str, Any]) -> None:
    if (event["event_type"], event["event_version"]) == ("OrderPlaced", 1):
        db.execute("INSERT INTO reservations VALUES (%s, %s)", [event["aggregate_id"], event["payload"]["quantity"]])


def handle(db: psycopg.Connection, receipt: str, body: str) -> None:
    event = json.loads(body)
    with db.transaction():
        if db.execute("SELECT ops.first_delivery(%s, %s)", [CONSUMER, event["event_id"]]).fetchone() == (True,):
            apply(db, event)
        db.execute("SELECT ops.delete_message(%s)", [receipt])
    print(f"Handled {event['event_id']}.", flush=True)


def consume(db: psycopg.Connection, listener: psycopg.Connection) -> None:
    # A pooler makes up the process id, and may pass on no notification. Then this only polls.
    if listener.execute("SELECT pg_backend_pid()").fetchone() == (listener.info.backend_pid,):
        listener.execute("LISTEN nivaran_queue")
    db.execute("CREATE TABLE IF NOT EXISTS reservations (order_id text, quantity int)")
    db.execute("SELECT ops.register_consumer(%s, %s)", [CONSUMER, QUEUE])
    while True:
        # This commits by itself, so a message that crashes the program still uses up a delivery.
        messages = db.execute("SELECT receipt, body FROM ops.receive_messages(%s, 10)", [QUEUE]).fetchall()
        for receipt, body in messages:
            try:
                handle(db, receipt, body)
            except Exception as error:  # noqa: BLE001
                # Operators read the cause, and an error's own text may quote personal data.
                db.execute("SELECT ops.fail_message(%s, %s)", [receipt, type(error).__name__])
        # A retry comes with no notification, so the wait has an end.
        list(listener.notifies(timeout=0 if messages else 1, stop_after=1))


def connect(url: str) -> psycopg.Connection:
    # A pooler in transaction mode may not keep prepared statements.
    return psycopg.connect(url, autocommit=True, prepare_threshold=None)


while True:
    try:
        with connect(URL) as connection, connect(DIRECT_URL) as direct:
            consume(connection, direct)
    except psycopg.OperationalError as error:
        print(f"Waiting for the database: {error}", file=sys.stderr)
        time.sleep(1)
