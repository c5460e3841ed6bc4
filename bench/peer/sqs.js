import { Agent } from "node:http";
import { SQSClient } from "@aws-sdk/client-sqs";

export const QueueUrl = process.env.NIVARAN_EVENTS_QUEUE;
// Nivaran checks MD5s; the peer is spared that.
export const sqs = new SQSClient({ md5: false, useQueueUrlAsEndpoint: false, requestHandler: { httpAgent: new Agent({ keepAlive: true, maxSockets: 128 }) } });
