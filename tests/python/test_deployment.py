"""compose.yaml, k8s/ and infra/aws against the real programs, as far as that goes without Docker or AWS."""

import json
import os
import re
import secrets
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

import pytest
import yaml
from cfnlint.decode import cfn_yaml
from support import BIN, DATABASE, ROOT, eventually, free_port, localstack, run, sql

SERVICES = sorted(path.name for path in (ROOT / "services").iterdir() if path.name != "nivaran")
AWS = os.environ["TEST_AWS_ENDPOINT_URL"]


def settings_of(*command):
    return set(re.findall(r"\[env:\s+(\w+)", run(BIN / command[0], *command[1:], "--help")))


def ours(names):
    return {name for name in names if not name.startswith(("AWS_", "OTEL_"))}


class Sink(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.bodies.append(self.rfile.read(int(self.headers["Content-Length"])))
        self.send_response(200)
        self.end_headers()


def test_compose_passes_the_end_to_end_tests_as_local_processes(spawn):
    services = json.loads(run("docker-compose", "config", "--format", "json", cwd=ROOT))["services"]
    assert {port["host_ip"] for service in services.values() for port in service.get("ports", [])} == {"127.0.0.1"}
    assert {name for name, service in services.items() if "healthcheck" not in service} == {"migrate", "provision"}

    account = services["postgres"]["environment"]
    sql(f"CREATE ROLE {account['POSTGRES_USER']} LOGIN PASSWORD '{account['POSTGRES_PASSWORD']}'")
    sql(f"CREATE DATABASE {account['POSTGRES_DB']} OWNER {account['POSTGRES_USER']}")
    collector = ThreadingHTTPServer(("127.0.0.1", 0), Sink)
    collector.bodies = []
    threading.Thread(target=collector.serve_forever, daemon=True).start()
    ports = {"postgres:5432": urlsplit(DATABASE).port, "localstack:4566": urlsplit(AWS).port}
    ports |= {"jaeger:4318": collector.server_port, **{f"{name}:8080": free_port() for name in SERVICES}}

    def here(found):
        return f"127.0.0.1:{ports[found[0]]}"

    def local(name):
        service = services[name]
        assert service["image"] == "nivaran" and ours(service["environment"]) <= settings_of(*service["command"]), name
        # A host or a port that compose would not resolve has no entry, and fails here.
        env = {
            key: re.sub(r"(?<=[/@])[a-z][\w.-]*:\d+(?=/|$)", here, value)
            for key, value in service["environment"].items()
        }
        return [BIN / service["command"][0], *service["command"][1:]], env

    for name in ("migrate", "provision"):
        command, env = local(name)
        run(*command, env=env)
    for name in SERVICES:
        command, env = local(name)
        target = services[name]["ports"][0]["target"]
        address = f"127.0.0.1:{ports[f'{name}:{target}']}"
        process = spawn(*command, env={**env, "NIVARAN_LISTEN": address})
        check = [word.replace("127.0.0.1:8080", address) for word in services[name]["healthcheck"]["test"][1:]]
        eventually(
            lambda p=process, c=check: (
                p.poll() is not None or subprocess.run(c, capture_output=True, check=False).returncode == 0
            )
        )
        assert process.poll() is None, name

    variables = {
        "core-api": "",
        "events-worker": "EVENTS_WORKER_",
        "ingest-worker": "INGEST_WORKER_",
        "mcp-gateway": "MCP_",
        "ops-console": "CONSOLE_",
    }
    env = {f"NIVARAN_{infix}URL": f"http://127.0.0.1:{ports[name + ':8080']}" for name, infix in variables.items()}
    env |= {"NIVARAN_API_KEY": services["core-api"]["environment"]["NIVARAN_ADMIN_KEY"], "LOCALSTACK_URL": AWS}
    assert "4 passed" in run(
        sys.executable, "-m", "pytest", "-p", "no:cacheprovider", ROOT / "tests/python/e2e.py", env=os.environ | env
    )
    for name in ("core-api", "outbox-relay", "events-worker", "ingest-worker", "mcp-gateway"):
        eventually(lambda name=name: any(name.encode() in body for body in collector.bodies))


def test_a_real_api_server_accepts_the_manifests_under_the_restricted_profile(spawn, tmp_path):
    etcd, peer, port, token = (
        f"http://127.0.0.1:{free_port()}",
        f"http://127.0.0.1:{free_port()}",
        free_port(),
        secrets.token_hex(16),
    )
    (tmp_path / "tokens").write_text(f"{token},tests,1,system:masters\n")
    run("openssl", "genrsa", "-out", tmp_path / "key", "2048")
    spawn(
        "etcd",
        f"--listen-client-urls={etcd}",
        f"--advertise-client-urls={etcd}",
        f"--listen-peer-urls={peer}",
        "--log-level=error",
        cwd=tmp_path,
    )
    flags = f"--etcd-servers={etcd} --bind-address=127.0.0.1 --advertise-address=127.0.0.1 --secure-port={port} --cert-dir=."
    flags += " --endpoint-reconciler-type=none --token-auth-file=tokens --service-cluster-ip-range=10.0.0.0/24"
    flags += " --service-account-issuer=tests --service-account-key-file=key --service-account-signing-key-file=key"
    spawn("kube-apiserver", *flags.split(), cwd=tmp_path, stderr=subprocess.DEVNULL)
    kubectl = [
        "kubectl",
        "--kubeconfig=/dev/null",
        f"--cache-dir={tmp_path}",
        f"--server=https://127.0.0.1:{port}",
        f"--token={token}",
        "--insecure-skip-tls-verify",
    ]
    eventually(
        lambda: subprocess.run([*kubectl, "get", "--raw=/readyz"], capture_output=True, check=False).returncode == 0
    )
    run(*kubectl, "apply", "-f", ROOT / "k8s/base/namespace.yaml")

    base = run("kustomize", "build", ROOT / "k8s/base")
    dry_run = [*kubectl, "apply", "--dry-run=server", "--validate=strict", "--warnings-as-errors", "-f", "-"]
    run(*dry_run, input=base)
    with pytest.raises(AssertionError, match="restricted"):
        run(*dry_run, input=base.replace("runAsNonRoot: true", "runAsNonRoot: false"))

    objects = list(yaml.safe_load_all(base))
    programs = [
        item["spec"]["template"]["spec"]["containers"][0]["command"][0]
        for item in objects
        if item["kind"] == "Deployment"
    ]
    assert sorted(programs) == SERVICES
    (config,) = (item["data"] for item in objects if item["kind"] == "ConfigMap")
    assert ours(config) <= set().union(*map(settings_of, SERVICES))

    keda = list(yaml.safe_load_all(run("kustomize", "build", ROOT / "k8s/keda")))
    scalers = {
        item["metadata"]["name"] + " " + item["kind"]
        for item in keda
        if item["kind"] in ("ScaledObject", "HorizontalPodAutoscaler")
    }
    assert scalers == {
        "core-api HorizontalPodAutoscaler",
        "mcp-gateway HorizontalPodAutoscaler",
        "events-worker ScaledObject",
        "ingest-worker ScaledObject",
    }


def test_the_template_and_provision_make_the_same_things():
    resources, prefix = cfn_yaml.load(str(ROOT / "infra/aws/queues.yaml"))["Resources"], f"t{secrets.token_hex(4)}-"
    printed = json.loads(run(BIN / "nivaran", "provision", "--prefix", prefix, "--json"))
    sqs, known = localstack("sqs", AWS), {"Prefix": prefix, "AWS::AccountId": "000000000000", "AWS::Partition": "aws"}

    def resolve(value):
        match value:
            case {"Fn::Sub": text}:
                return re.sub(r"\$\{(.*?)\}", lambda found: known[found[1]], text)
            case {"Ref": name}:
                return known[name]
            case {"Fn::GetAtt": [name, "Arn"]}:
                return "arn:aws:sqs:us-east-1:000000000000:" + resolve(resources[name]["Properties"]["QueueName"])
            case dict():
                return {key: resolve(item) for key, item in value.items()}
            case list():
                return [resolve(item) for item in value]
        return value

    def attribute(url, name):
        return json.loads(sqs.get_queue_attributes(QueueUrl=url, AttributeNames=[name])["Attributes"][name])

    queues = [resolve(item["Properties"]) for item in resources.values() if item["Type"] == "AWS::SQS::Queue"]
    assert len(queues) == len(sqs.list_queues(QueueNamePrefix=prefix)["QueueUrls"]) == 4
    for queue in queues:
        url = sqs.get_queue_url(QueueName=queue.pop("QueueName"))["QueueUrl"]
        assert {name: attribute(url, name) for name in queue} == queue
    assert attribute(printed["NIVARAN_INGEST_QUEUE"], "Policy") == resolve(
        resources["IngestQueuePolicy"]["Properties"]["PolicyDocument"]
    )

    bucket = resolve(resources["Documents"]["Properties"])
    assert printed["NIVARAN_BUCKET"] == bucket["BucketName"]
    made = localstack("s3", AWS).get_bucket_notification_configuration(Bucket=bucket["BucketName"])[
        "QueueConfigurations"
    ]
    assert [{"Event": item["Events"][0], "Queue": item["QueueArn"]} for item in made] == bucket[
        "NotificationConfiguration"
    ]["QueueConfigurations"]


def test_each_lambda_function_has_settings_that_its_program_knows_and_fits_its_queue():
    template, queues = (
        cfn_yaml.load(str(ROOT / "infra/aws/lambda.yaml")),
        cfn_yaml.load(str(ROOT / "infra/aws/queues.yaml")),
    )
    for name, function in template["Resources"].items():
        function = function["Properties"]
        program = re.search(r"([a-z-]+)\.zip", function["CodeUri"]["Key"]["Fn::Sub"])[1]
        variables = {
            **template["Globals"]["Function"]["Environment"]["Variables"],
            **function["Environment"]["Variables"],
        }
        assert ours(variables) <= settings_of(program)
        assert int(variables["NIVARAN_TRIGGER_TIMEOUT"].removesuffix("s")) < function["Timeout"]
        if name.endswith("Worker"):
            assert function["Events"]["Messages"]["Properties"]["FunctionResponseTypes"] == ["ReportBatchItemFailures"]
            assert (
                queues["Resources"][name.replace("Worker", "Queue")]["Properties"]["VisibilityTimeout"]
                >= 6 * function["Timeout"]
            )


def test_the_docs_name_every_setting():
    commands = [[name] for name in SERVICES] + [["nivaran", name] for name in ("up", "provision", "ingest", "status")]
    documented = set(re.findall(r"`((?:NIVARAN|OPENAI|DATABASE)_\w+)`", (ROOT / "docs/settings.md").read_text()))
    assert documented == set().union(*(settings_of(*command) for command in commands)) | {"NIVARAN_POSTGRES_BIN"}


def test_postgresql_over_tls_is_verified(spawn, tmp_path):
    # The server makes its own key, so that the file is its own.
    request = "openssl req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=tests -addext subjectAltName=IP:127.0.0.1"
    request += " -addext basicConstraints=critical,CA:FALSE -keyout server.key -out server.crt"
    sql(f"COPY (SELECT WHERE false) TO PROGRAM '{request} && chmod 600 server.key'")
    sql("ALTER SYSTEM SET ssl = on")
    sql("SELECT pg_reload_conf()")
    sql("CREATE DATABASE tls")
    (tmp_path / "right.crt").write_text(sql("SELECT pg_read_file('server.crt')"))
    run(*request.split(), cwd=tmp_path)
    url = DATABASE.removesuffix("postgres") + f"tls?sslmode=verify-full&sslrootcert={tmp_path}/"

    with pytest.raises(AssertionError, match="invalid peer certificate"):
        run(BIN / "nivaran", "migrate", env={"DATABASE_URL": url + "server.crt"})
    run(BIN / "nivaran", "migrate", env={"DATABASE_URL": url + "right.crt"})
    spawn(
        BIN / "outbox-relay", "--events-queue=postgres", "--listen=127.0.0.1:0", env={"DATABASE_URL": url + "right.crt"}
    )
    sessions = "SELECT bool_and(ssl) FROM pg_stat_ssl JOIN pg_stat_activity USING (pid) WHERE datname = 'tls' HAVING bool_or(query LIKE 'LISTEN%')"
    assert eventually(lambda: sql(sessions).strip()) == "t"
