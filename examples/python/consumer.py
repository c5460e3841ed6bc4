"""Reserves stock once for each order, however often its event arrives."""

import json
import os
import sys
import time
from typing import Any

import psycopg

CONSUMER = "warehouse"
QUEUE = "domain-events"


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


def consume(db: psycopg.Connection) -> None:
    db.execute("CREATE TABLE IF NOT EXISTS reservations (order_id text, quantity int)")
    db.execute("SELECT ops.register_consumer(%s, %s)", [CONSUMER, QUEUE])
    while True:
        # This commits by itself, so a message that crashes the program still uses up a delivery.
        messages = db.execute("SELECT receipt, body FROM ops.receive_messages(%s, 10)", [QUEUE]).fetchall()
        for receipt, body in messages:
            try:
                handle(db, receipt, body)
            except Exception as error:
                if db.closed:
                    raise
                # The message comes again in a minute, and after five deliveries is a dead letter.
                print(f"A message failed with {type(error).__name__}.", file=sys.stderr)
        if not messages:
            time.sleep(0.5)


while True:
    try:
        # A pooler in transaction mode may not keep prepared statements.
        with psycopg.connect(os.environ["DATABASE_URL"], autocommit=True, prepare_threshold=None) as connection:
            consume(connection)
    except psycopg.OperationalError as error:
        print(f"Waiting for the database: {error}", file=sys.stderr)
        time.sleep(1)
