#!/usr/bin/env bash
# Runs a command with TEST_POSTGRES_URL naming a throw-away PostgreSQL server on loopback, then removes the server.
#   scripts/with-postgres.sh npm test
set -euo pipefail

if [ $# -eq 0 ]; then
  echo "Usage: $0 COMMAND [ARGUMENT...]" >&2
  exit 2
fi

# Debian keeps the server's programs off the PATH.
initdb=$(command -v initdb || printf '%s\n' /usr/lib/postgresql/*/bin/initdb | sort -V | tail -n 1)
if [ ! -x "$initdb" ]; then
  echo "PostgreSQL's initdb was not found. On Debian or Ubuntu, run: apt-get install postgresql" >&2
  exit 1
fi
bin=$(dirname "$initdb")
home=$(mktemp -d)

# PostgreSQL refuses to run as root.
server() {
  if [ "$(id -u)" -eq 0 ]; then (cd "$home" && runuser -u "$owner" -- "$@"); else "$@"; fi
}

stop() {
  server "$bin/pg_ctl" stop --pgdata "$home/data" --mode immediate >/dev/null 2>&1 || true
  rm -rf "$home"
}
owner=$(id -un postgres 2>/dev/null || echo nobody)
trap stop EXIT
trap 'exit 130' INT
trap 'exit 143' TERM

password=$(node -p 'require("node:crypto").randomBytes(16).toString("hex")')
echo "$password" >"$home/password"
if [ "$(id -u)" -eq 0 ]; then chown -R "$owner" "$home"; fi
server "$initdb" --pgdata "$home/data" --username chiptable --pwfile "$home/password" --auth scram-sha-256 \
  --encoding UTF8 --locale C --no-sync >/dev/null

# Another program can take the port between our finding it and the server binding it.
for attempt in 1 2 3; do
  port=$(node -e 'const s = require("node:net").createServer().listen(0, "127.0.0.1", () => {
    process.stdout.write(String(s.address().port));
    s.close();
  })')
  options="-p $port -c listen_addresses=127.0.0.1 -c unix_socket_directories='' -c fsync=off -c max_connections=200"
  if server "$bin/pg_ctl" start --pgdata "$home/data" --log "$home/log" --options "$options" --wait >/dev/null; then break; fi
  if [ "$attempt" -eq 3 ]; then
    cat "$home/log" >&2
    exit 1
  fi
done

TEST_POSTGRES_URL="postgresql://chiptable:$password@127.0.0.1:$port/postgres" "$@"
