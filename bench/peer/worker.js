// The peer's consumer: events-worker's dedupe and SQL for an eligible DisputeRaised, batched in the same way.
import { randomBytes } from "node:crypto";
import { DeleteMessageBatchCommand, ReceiveMessageCommand } from "@aws-sdk/client-sqs";
import pg from "pg";
import { QueueUrl, sqs } from "./sqs.js";

/** @typedef {{ event_id: string, aggregate_id: string, trace_id: string, payload: { txn_id: string } }} Envelope */

const LANES = 4;
const BATCH = 100;
const DISPUTE = `dispute_id, txn_id, customer_id, reason_code, amount_paise, description, status, tat_due_at, tat_rule,
  compensation_per_day_paise, complained_at, created_by, created_at, trace_id, settled_at, remind_at, breach_at, declined_because,
  granted_paise, failure_due_at, failure_per_day_paise, upheld_over_success_at, compensation_failed, judge_at`;
const ENTRY = "dispute_id, kind, at, actor, trace_id, detail";
const CREDIT = "credit_id, txn_id, dispute_id, kind, amount_paise, status, created_at, failures";
const SQL = {
  dedupe: `INSERT INTO ops.processed_events (event_id, consumer) SELECT id, 'peer' FROM unnest($1::text[]) id ORDER BY id COLLATE "C"
    ON CONFLICT DO NOTHING RETURNING event_id`,
  lock: "SELECT txn_id FROM ops.transactions WHERE txn_id = ANY(array(SELECT unnest($1::text[]))) ORDER BY txn_id FOR NO KEY UPDATE",
  load: `SELECT txn_id, json_build_object('transaction', t,
      'disputes', array(SELECT d FROM ops.disputes d WHERE d.txn_id = t.txn_id ORDER BY dispute_id),
      'credits', array(SELECT c FROM ops.credits c WHERE c.txn_id = t.txn_id ORDER BY credit_id)) AS whole
    FROM ops.transactions t WHERE txn_id = ANY(array(SELECT unnest($1::text[])))`,
  disputes: `WITH disputes AS (
      INSERT INTO ops.disputes (${DISPUTE}) SELECT ${DISPUTE} FROM jsonb_populate_recordset(NULL::ops.disputes, $1)
      ON CONFLICT (dispute_id) DO UPDATE SET (status, granted_paise, remind_at, breach_at)
        = (excluded.status, excluded.granted_paise, excluded.remind_at, excluded.breach_at))
    INSERT INTO ops.timeline (${ENTRY}) SELECT ${ENTRY} FROM jsonb_populate_recordset(NULL::ops.timeline, $2)`,
  credits: `INSERT INTO ops.credits (${CREDIT}) SELECT ${CREDIT} FROM jsonb_populate_recordset(NULL::ops.credits, $1)`,
};

const pool = new pg.Pool({ connectionString: process.env.DATABASE_URL, max: LANES, options: "-c jit=off" });

/** @param {pg.PoolClient} client @param {Envelope[]} envelopes */
async function apply(client, envelopes) {
  /** @param {keyof typeof SQL} name @param {unknown[]} values */
  const query = async (name, ...values) => (await client.query({ name, text: SQL[name], values })).rows;
  const fresh = new Set((await query("dedupe", envelopes.map((envelope) => envelope.event_id))).map((row) => row.event_id));
  const events = envelopes.filter((envelope) => fresh.delete(envelope.event_id));
  const txnIds = events.map((event) => event.payload.txn_id);
  await query("lock", txnIds);
  const cases = new Map((await query("load", txnIds)).map((row) => [row.txn_id, row.whole]));

  /** @type {[object[], object[], object[]]} */
  const [disputes, timeline, credits] = [[], [], []];
  const at = new Date().toISOString();
  for (const { aggregate_id: dispute_id, trace_id, payload } of events) {
    const { transaction, disputes: stored } = cases.get(payload.txn_id);
    const dispute = stored.find((/** @type {{ dispute_id: string }} */ candidate) => candidate.dispute_id === dispute_id);
    const { tat_due_at, tat_rule, amount_paise, txn_id } = dispute;
    /** @param {string} kind @param {object} detail */
    const log = (kind, detail) => timeline.push({ dispute_id, kind, at, actor: "events-worker", trace_id, detail });
    log("tat_started", { tat_due_at, tat_rule });
    if (dispute.status === "open" && transaction.status === "failed_debited" && transaction.channel.startsWith("upi")) {
      const credit_id = `crd_${Date.now()}${randomBytes(7).toString("hex").slice(1)}`;
      dispute.status = "auto_reversed";
      dispute.granted_paise = amount_paise;
      credits.push({ credit_id, txn_id, dispute_id, kind: "principal", amount_paise, status: "instructed", created_at: at, failures: 0 });
      log("auto_reversed", { from: "open", to: "auto_reversed" });
      log("credit_instructed", { credit_id, kind: "principal", amount_paise });
    }
    disputes.push({ ...dispute, breach_at: tat_due_at, remind_at: new Date(Date.parse(tat_due_at) - 6 * 3600_000) });
  }
  await query("disputes", JSON.stringify(disputes), JSON.stringify(timeline));
  await query("credits", JSON.stringify(credits));
}

/** @param {number} WaitTimeSeconds */
async function receive(WaitTimeSeconds) {
  return (await sqs.send(new ReceiveMessageCommand({ QueueUrl, MaxNumberOfMessages: 10, WaitTimeSeconds }))).Messages ?? [];
}

async function lane() {
  const client = await pool.connect();
  for (;;) {
    const batches = [await receive(20)];
    if (batches[0].length === 0) continue;
    if (batches[0].length === 10) batches.push(...(await Promise.all(Array.from({ length: BATCH / 10 - 1 }, () => receive(0)))));
    await client.query("BEGIN");
    await apply(client, batches.flat().map((message) => JSON.parse(message.Body ?? "")));
    await client.query("COMMIT");
    const entries = batches.filter((batch) => batch.length > 0).map((batch) => batch.map(({ ReceiptHandle }, Id) => ({ Id: String(Id), ReceiptHandle })));
    await Promise.all(entries.map((Entries) => sqs.send(new DeleteMessageBatchCommand({ QueueUrl, Entries }))));
  }
}

console.log("ready");
await Promise.all(Array.from({ length: LANES }, lane));
