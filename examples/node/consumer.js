// Reserves stock once for each order, however often its event arrives.
import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";

const CONSUMER = "warehouse";
const QUEUE = "domain-events";
const DIRECT_URL = process.env.NIVARAN_DIRECT_DATABASE_URL ?? process.env.DATABASE_URL;

/** @typedef {{event_id: string, event_type: string, event_version: number, aggregate_id: string, payload: {quantity: number}}} Event */

/** @param {pg.Client} db @param {Event} event */
async function apply(db, event) {
  if (event.event_type === "OrderPlaced" && event.event_version === 1) {
    await db.query("INSERT INTO reservations VALUES ($1, $2)", [event.aggregate_id, event.payload.quantity]);
  }
}

/** @param {pg.Client} db @param {string} receipt @param {string} body */
async function handle(db, receipt, body) {
  await db.query("BEGIN");
  try {
    const event = JSON.parse(body);
    const { rows } = await db.query("SELECT ops.first_delivery($1, $2) AS is_first", [CONSUMER, event.event_id]);
    if (rows[0].is_first) await apply(db, event);
    await db.query("SELECT ops.delete_message($1)", [receipt]);
    await db.query("COMMIT");
    console.log(`Handled ${event.event_id}.`);
  } catch (error) {
    await db.query("ROLLBACK");
    // Operators read the cause, and an error's own text may quote personal data.
    const cause = error instanceof pg.DatabaseError ? `database error ${error.code}` : Object(error).name;
    await db.query("SELECT ops.fail_message($1, $2)", [receipt, cause]);
  }
}

/** @param {pg.Client} db @param {pg.Client} listener */
async function consume(db, listener) {
  let woken = new AbortController();
  listener.on("notification", ({ payload }) => payload === QUEUE && woken.abort());
  // A pooler makes up the process id, and may pass on no notification. Then this only polls.
  const session = await listener.query("SELECT pg_backend_pid() AS id");
  if (session.rows[0].id === Reflect.get(listener, "processID")) await listener.query("LISTEN nivaran_queue");
  await db.query("CREATE TABLE IF NOT EXISTS reservations (order_id text, quantity int)");
  await db.query("SELECT ops.register_consumer($1, $2)", [CONSUMER, QUEUE]);
  for (;;) {
    woken = new AbortController();
    // This commits by itself, so a message that crashes the program still uses up a delivery.
    const { rows } = await db.query("SELECT receipt, body FROM ops.receive_messages($1, 10)", [QUEUE]);
    for (const { receipt, body } of rows) await handle(db, receipt, body);
    // A retry comes with no notification, so the wait has an end.
    if (rows.length === 0) await sleep(1000, null, { signal: woken.signal }).catch(() => {});
  }
}

for (;;) {
  const [db, listener] = [new pg.Client(process.env.DATABASE_URL), new pg.Client(DIRECT_URL)];
  const clients = [db, listener];
  const lost = new Promise((_, reject) => clients.map((client) => client.on("error", reject)));
  const work = Promise.all(clients.map((client) => client.connect())).then(() => consume(db, listener));
  await Promise.race([lost, work]).catch((error) => console.error(`Waiting for the database: ${error.message}`));
  await Promise.allSettled(clients.map((client) => client.end()));
  await sleep(1000);
}
