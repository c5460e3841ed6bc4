# shellcheck shell=bash
# Throwaway servers on loopback, which stop when the script that started them ends.

# shellcheck source=scripts/lib/tools.sh
. "$(dirname "${BASH_SOURCE[0]}")/tools.sh"

# Nothing started from here may reach the user's own database, queues, collector or AWS account.
for name in $(compgen -e); do
  case $name in
    NIVARAN_TOOLS_DIR | NIVARAN_POSTGRES_BIN) ;;
    DATABASE_URL | PG* | AWS_* | OTEL_* | OPENAI_* | NIVARAN_* | SQLX_*) unset "$name" ;;
  esac
done
export AWS_ENDPOINT_URL=http://127.0.0.1:9 AWS_ACCESS_KEY_ID=test AWS_SECRET_ACCESS_KEY=test AWS_REGION=us-east-1 \
  AWS_EC2_METADATA_DISABLED=true AWS_CONFIG_FILE=/dev/null AWS_SHARED_CREDENTIALS_FILE=/dev/null
export NO_PROXY=127.0.0.1,localhost${NO_PROXY:+,$NO_PROXY}

# Not under TMPDIR, which the user that runs PostgreSQL for root may be unable to enter.
scratch=$(mktemp -d /tmp/nivaran.XXXXXX)
chmod 711 "$scratch"
server_pids=()

stop_servers() {
  local pid
  # SIGQUIT is PostgreSQL's quickest orderly end.
  [ ! -e "$scratch/postgres/data/postmaster.pid" ] || kill -QUIT "$(head -n 1 "$scratch/postgres/data/postmaster.pid")" 2>/dev/null || true
  for pid in ${server_pids[@]+"${server_pids[@]}"}; do kill "$pid" 2>/dev/null || true; done
  wait 2>/dev/null || true
  rm -rf "$scratch"
}
trap stop_servers EXIT
trap 'exit 130' INT TERM

free_port() {
  python3 -c 'import socket; s = socket.socket(); s.bind(("127.0.0.1", 0)); print(s.getsockname()[1])'
}

# await_server NAME LOG COMMAND...: waits up to two minutes for COMMAND to succeed.
await_server() {
  local name=$1 log=$2 deadline=$((SECONDS + 120))
  shift 2
  until "$@" >/dev/null 2>&1; do
    if [ "$SECONDS" -ge "$deadline" ]; then
      tail -n 30 "$log" >&2
      die "$name did not start."
    fi
    sleep 0.2
  done
}

answers() {
  python3 -c 'import sys, urllib.request as r; r.build_opener(r.ProxyHandler({})).open(sys.argv[1], timeout=2)' "$1"
}

# PostgreSQL refuses to run as root.
unprivileged() {
  if [ "$(id -u)" = 0 ]; then
    python3 -c 'import os, pwd, sys
user = pwd.getpwnam("nobody")
os.chdir("/"); os.setgroups([]); os.setgid(user.pw_gid); os.setuid(user.pw_uid); os.execv(sys.argv[1], sys.argv[1:])' "$@"
  else
    "$@"
  fi
}

# start_postgres [SERVER OPTION...]: exports TEST_DATABASE_URL, a superuser's.
start_postgres() {
  local dir=$scratch/postgres port password
  need_postgres
  port=$(free_port)
  password=$(python3 -c 'import secrets; print(secrets.token_hex(16))')
  mkdir -m 700 "$dir"
  printf '%s\n' "$password" >"$dir/password"
  [ "$(id -u)" != 0 ] || chown -R nobody "$dir"
  unprivileged "$postgres_bin/initdb" -D "$dir/data" -U postgres -A password --pwfile "$dir/password" -E UTF8 --locale C \
    --no-sync >"$scratch/postgres.log" 2>&1 || die "$(cat "$scratch/postgres.log")"
  unprivileged "$postgres_bin/postgres" -D "$dir/data" -p "$port" -c listen_addresses=127.0.0.1 \
    -c unix_socket_directories= -c max_connections=400 "$@" >>"$scratch/postgres.log" 2>&1 &
  await_server PostgreSQL "$scratch/postgres.log" "$postgres_bin/pg_isready" -h 127.0.0.1 -p "$port" -U postgres
  export TEST_DATABASE_URL=postgres://postgres:$password@127.0.0.1:$port/postgres NIVARAN_POSTGRES_BIN=$postgres_bin
}

# Starts SQS and S3, and exports AWS_ENDPOINT_URL and TEST_AWS_ENDPOINT_URL.
start_localstack() {
  local venv port
  venv=$(python_env localstack "$(dirname "${BASH_SOURCE[0]}")/localstack-requirements.txt" --no-deps)
  port=$(free_port)
  # Given a plain IPv4 address, LocalStack listens on every interface; the mapped form keeps it on loopback.
  OVERRIDE_IN_DOCKER=0 GATEWAY_LISTEN="[::ffff:127.0.0.1]:$port" LOCALSTACK_HOST="127.0.0.1:$port" SERVICES=sqs,s3 \
    EAGER_SERVICE_LOADING=1 DNS_ADDRESS=0 DISABLE_EVENTS=1 SKIP_SSL_CERT_DOWNLOAD=1 SQS_ENDPOINT_STRATEGY=off \
    SQS_DISABLE_CLOUDWATCH_METRICS=1 LS_LOG=warning FILESYSTEM_ROOT="$scratch/localstack" \
    env -u AWS_ENDPOINT_URL "$venv/bin/python" -m localstack.runtime.main >"$scratch/localstack.log" 2>&1 &
  server_pids+=($!)
  export AWS_ENDPOINT_URL=http://127.0.0.1:$port TEST_AWS_ENDPOINT_URL=http://127.0.0.1:$port
  await_server LocalStack "$scratch/localstack.log" grep -q '^Ready' "$scratch/localstack.log"
}
