// PgQ's consumer: as a relay into SQS, or as a worker whose effects commit with the end of their batch.
import { setTimeout } from "node:timers/promises";
import { awaitStart, pool } from "./database.js";
import { sendBatch } from "./sqs.js";

/** @typedef {import("./sqs.js").Message} Message */

/** @param {number} batch @param {Message[]} messages */
async function relay(batch, messages) {
  const lane = async () => {
    for (let ten = messages.splice(-10); ten.length > 0; ten = messages.splice(-10)) await sendBatch(ten);
  };
  await Promise.all(Array.from({ length: 50 }, lane));
  await pool.query("SELECT pgq.finish_batch($1)", [batch]);
}

/** @param {number} batch @param {Message[]} messages */
async function work(batch, messages) {
  const ids = messages.map(({ body }) => JSON.parse(body).event_id);
  const text = "WITH done AS (INSERT INTO effects SELECT unnest($2::text[]) ON CONFLICT DO NOTHING) SELECT pgq.finish_batch($1)";
  await pool.query({ name: "work", text, values: [batch, ids] });
}

await awaitStart();
// What pgqd does, ten times as often as it does by default.
setInterval(() => pool.query("SELECT pgq.ticker()"), 100);
for (;;) {
  const [{ batch }] = (await pool.query({ name: "next", text: "SELECT pgq.next_batch('events', 'peer') AS batch" })).rows;
  if (batch === null) {
    await setTimeout(10);
    continue;
  }
  const events = await pool.query("SELECT ev_extra1 AS event_id, ev_data AS body FROM pgq.get_batch_events($1)", [batch]);
  await (process.argv[2] === "relay" ? relay : work)(batch, events.rows);
}
