// Places an order. The order and its event commit together, or neither does.
import { randomUUID } from "node:crypto";
import pg from "pg";

const orderId = `ord_${randomUUID()}`;
const db = new pg.Client(process.env.DATABASE_URL);
await db.connect();
await db.query("CREATE TABLE IF NOT EXISTS orders (id text PRIMARY KEY)");
await db.query("BEGIN");
await db.query("INSERT INTO orders VALUES ($1)", [orderId]);
await db.query("SELECT ops.enqueue('OrderPlaced', $1, $2)", [orderId, JSON.stringify({ quantity: 3 })]);
await db.query("COMMIT");
await db.end();
console.log(`Placed ${orderId}.`);
