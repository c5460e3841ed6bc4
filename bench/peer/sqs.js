import { Agent } from "node:http";
import { SendMessageBatchCommand, SQSClient } from "@aws-sdk/client-sqs";

/** @typedef {{ event_id: string, body: string }} Message */

const QueueUrl = process.env.NIVARAN_EVENTS_QUEUE;
// Nivaran checks MD5s; the peer is spared that.
const sqs = new SQSClient({ md5: false, useQueueUrlAsEndpoint: false, requestHandler: { httpAgent: new Agent({ keepAlive: true, maxSockets: 128 }) } });

/** Fails unless SQS confirms every one. @param {Message[]} messages */
export async function sendBatch(messages) {
  const Entries = messages.map(({ event_id, body }, position) => ({
    Id: String(position),
    MessageBody: body,
    MessageAttributes: { event_id: { DataType: "String", StringValue: event_id } },
  }));
  const answer = await sqs.send(new SendMessageBatchCommand({ QueueUrl, Entries }));
  if (answer.Successful?.length !== messages.length) throw new Error("not confirmed");
}
