"""Places an order. The order and its event commit together, or neither does."""

import os
import uuid

import psycopg
from psycopg.types.json import Jsonb

order_id = f"ord_{uuid.uuid4().hex}"
with psycopg.connect(os.environ["DATABASE_URL"]) as db:
    db.execute("CREATE TABLE IF NOT EXISTS orders (id text PRIMARY KEY)")
    db.execute("INSERT INTO orders VALUES (%s)", [order_id])
    db.execute("SELECT ops.enqueue('OrderPlaced', %s, %s)", [order_id, Jsonb({"quantity": 3})])
print(f"Placed {order_id}.")
