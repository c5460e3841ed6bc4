// graphile-worker as an outbox relay: each job is an envelope, and completes once SQS has confirmed it.
import { SendMessageBatchCommand } from "@aws-sdk/client-sqs";
import { Logger, run, runMigrations } from "graphile-worker";
import { QueueUrl, sqs } from "./sqs.js";

/** @typedef {{ event_id: string }} Envelope */
/** @typedef {{ envelope: Envelope, resolve: (value: void) => void, reject: (error: unknown) => void }} Waiting */

/** @type {Waiting[]} */
let waiting = [];

async function flush() {
  const batch = waiting;
  waiting = [];
  if (batch.length === 0) return;
  const Entries = batch.map(({ envelope }, position) => ({
    Id: String(position),
    MessageBody: JSON.stringify(envelope),
    MessageAttributes: { event_id: { DataType: "String", StringValue: envelope.event_id } },
  }));
  const answer = await sqs.send(new SendMessageBatchCommand({ QueueUrl, Entries })).catch(() => undefined);
  const confirmed = new Set(answer?.Successful?.map(({ Id }) => Number(Id)));
  batch.forEach(({ resolve, reject }, position) => {
    if (confirmed.has(position)) resolve();
    else reject(new Error("not confirmed"));
  });
}

/** A full batch goes at once, and a partial one at the end of this turn of the event loop. @type {import("graphile-worker").Task} */
const publish = (envelope) =>
  new Promise((resolve, reject) => {
    const size = waiting.push({ envelope: /** @type {Envelope} */ (envelope), resolve, reject });
    if (size === 10) flush();
    else if (size === 1) setImmediate(flush);
  });

const options = { connectionString: process.env.DATABASE_URL, logger: new Logger(() => () => {}) };
if (process.argv[2] === "migrate") {
  await runMigrations(options);
} else {
  const concurrentJobs = Number(process.env.PEER_CONCURRENCY);
  const worker = { concurrentJobs, maxPoolSize: 10, localQueue: { size: concurrentJobs * 2 }, completeJobBatchDelay: 0, failJobBatchDelay: 0 };
  await run({ ...options, taskList: { publish }, crontab: "", preset: { worker } });
  console.log("ready");
}
