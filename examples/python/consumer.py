"""Reserves stock once for each order, however often its event arrives."""

import json
import os
import time

import psycopg

CONSUMER = "warehouse"
QUEUE = "domain-events"

with psycopg.connect(os.environ["DATABASE_URL"], autocommit=True) as db:
    db.execute("CREATE TABLE IF NOT EXISTS reservations (order_id text, quantity int)")
    db.execute("SELECT ops.register_consumer(%s, %s)", [CONSUMER, QUEUE])
    while True:
        # This commits by itself, so a message that crashes the program still uses up a delivery.
        messages = db.execute("SELECT receipt, body FROM ops.receive_messages(%s, 10)", [QUEUE]).fetchall()
        for receipt, body in messages:
            event = json.loads(body)
            with db.transaction():
                is_new = db.execute("SELECT ops.first_delivery(%s, %s)", [CONSUMER, event["event_id"]]).fetchone()
                if is_new == (True,):
                    reservation = [event["aggregate_id"], event["payload"]["quantity"]]
                    db.execute("INSERT INTO reservations VALUES (%s, %s)", reservation)
            db.execute("SELECT ops.delete_message(%s)", [receipt])
            print(f"Handled {event['event_id']}.", flush=True)
        if not messages:
            time.sleep(0.5)
