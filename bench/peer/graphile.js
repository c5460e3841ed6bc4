// graphile-worker, whose jobs are envelopes: as a relay into SQS, or as a worker that makes each one's effect.
import { Logger, run, runMigrations } from "graphile-worker";
import { awaitStart, pool } from "./database.js";
import { sendBatch } from "./sqs.js";

/** @typedef {{ event_id: string }} Envelope */
/** @typedef {{ envelope: Envelope, resolve: (value: Promise<void>) => void }} Waiting */

/** @type {Waiting[]} */
let waiting = [];

function flush() {
  const batch = waiting;
  waiting = [];
  if (batch.length === 0) return;
  const sent = sendBatch(batch.map(({ envelope }) => ({ event_id: envelope.event_id, body: JSON.stringify(envelope) })));
  for (const { resolve } of batch) resolve(sent);
}

/** A full batch goes at once, and a partial one at the end of this turn of the event loop. @type {import("graphile-worker").Task} */
const relay = (envelope) =>
  new Promise((resolve) => {
    const size = waiting.push({ envelope: /** @type {Envelope} */ (envelope), resolve });
    if (size === 10) flush();
    else if (size === 1) setImmediate(flush);
  });

/** @type {import("graphile-worker").Task} */
async function work(envelope) {
  const values = [/** @type {Envelope} */ (envelope).event_id];
  await pool.query({ name: "work", text: "INSERT INTO effects VALUES ($1) ON CONFLICT DO NOTHING", values });
}

const options = { connectionString: process.env.DATABASE_URL, logger: new Logger(() => () => {}) };
if (process.argv[2] === "migrate") {
  await runMigrations(options);
} else {
  const concurrentJobs = 500;
  const worker = { concurrentJobs, maxPoolSize: 10, localQueue: { size: concurrentJobs * 2 }, completeJobBatchDelay: 0, failJobBatchDelay: 0 };
  await awaitStart();
  await run({ ...options, taskList: { event: process.argv[2] === "relay" ? relay : work }, crontab: "", preset: { worker } });
}
