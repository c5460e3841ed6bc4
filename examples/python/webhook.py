"""A webhook that checks each call's signature, and prints each event once."""

import os
from http.server import BaseHTTPRequestHandler, HTTPServer

from standardwebhooks import Webhook, WebhookVerificationError

WEBHOOK = Webhook(os.environ["WEBHOOK_SECRET"])
# A real subscriber stores these ids in the transaction that acts on the event.
seen: set[str] = set()


class Subscriber(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        body = self.rfile.read(int(self.headers["Content-Length"]))
        try:
            event = WEBHOOK.verify(body, dict(self.headers))
        except WebhookVerificationError as error:
            self.send_error(401, explain=str(error))
            return
        if event["event_id"] not in seen:
            seen.add(event["event_id"])
            print("Heard", event["event_type"], event["aggregate_id"], flush=True)
        self.send_response_only(204)
        self.end_headers()


HTTPServer(("127.0.0.1", int(os.environ.get("PORT", "9000"))), Subscriber).serve_forever()
