"""A webhook that checks each call's signature, and prints each event once."""

import os
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from standardwebhooks import Webhook, WebhookVerificationError

WEBHOOK = Webhook(os.environ["WEBHOOK_SECRET"])
# A real subscriber stores these ids in the transaction that acts on the event.
seen: set[str] = set()
lock = threading.Lock()


class Subscriber(BaseHTTPRequestHandler):
    # It keeps connections open between calls.
    protocol_version = "HTTP/1.1"

    def do_POST(self) -> None:
        body = self.rfile.read(int(self.headers["Content-Length"]))
        try:
            event = WEBHOOK.verify(body, dict(self.headers))
        except WebhookVerificationError as error:
            self.send_error(401, explain=str(error))
            return
        with lock:
            if event["event_id"] not in seen:
                seen.add(event["event_id"])
                print("Heard", event["event_type"], event["aggregate_id"], flush=True)
        self.send_response_only(204)
        self.end_headers()


class Server(ThreadingHTTPServer):
    # A relay opens up to 64 connections at once, and the default lets only 5 wait.
    request_queue_size = 256


Server(("127.0.0.1", int(os.environ.get("PORT", "9000"))), Subscriber).serve_forever()
