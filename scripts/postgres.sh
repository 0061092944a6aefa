#!/usr/bin/env bash
# A private PostgreSQL on loopback, for tests and benchmarks. It trusts every local connection.
#
#   scripts/postgres.sh start DIR        make the cluster if needed, start it, print its URL
#   scripts/postgres.sh start DIR URL    the same, but make it a streaming replica of URL
#   scripts/postgres.sh stop DIR
#   scripts/postgres.sh crash DIR        stop at once, sending nothing more to a replica
#   scripts/postgres.sh restart DIR
#
# The cluster is DIR/data and its log DIR/log. It keeps its port from one start to the next.
# PostgreSQL refuses to run as root, so root runs it as `postgres`, who must be able to reach DIR.
set -euo pipefail

die() {
  echo "postgres.sh: $1" >&2
  exit "${2:-1}"
}

[[ $#:${1-} =~ ^(2:(start|stop|crash|restart)|3:start)$ ]] ||
  die "usage: postgres.sh start DIR [URL], or stop|crash|restart DIR" 2
dir=$(realpath -m "$2")
primary=${3-}

# Debian keeps the server's programs off the PATH.
newest=$(printf '%s\n' /usr/lib/postgresql/*/bin | sort -V | tail -n 1)
PATH=$PATH:$newest
bin=$(dirname "$(realpath -m "$(command -v pg_ctl || echo /pg_ctl)")")
[[ -x $bin/pg_ctl ]] || die "PostgreSQL's server is not installed"

as_owner() {
  if ((EUID == 0)); then
    (cd / && setpriv --reuid postgres --regid postgres --init-groups "$@")
  else
    "$@"
  fi
}

running() { as_owner "$bin/pg_ctl" status -D "$dir/data" >/dev/null 2>&1; }

# Below the range that the kernel gives to clients, so that none takes it during a restart.
free_port() {
  python3 - <<'PYTHON'
import random, socket
for port in random.sample(range(20000, 32000), 100):
    with socket.socket() as probe:
        try:
            probe.bind(("127.0.0.1", port))
        except OSError:
            continue
    print(port)
    break
else:
    raise SystemExit("no free port")
PYTHON
}

create() {
  mkdir -p "$dir"
  [[ -z $(ls -A "$dir") ]] || die "$dir is not empty, and holds no cluster made by this script"
  if ((EUID == 0)); then chown postgres: "$dir"; fi
  as_owner test -w "$dir" || die "the cluster's user cannot reach $dir"
  local port
  port=$(free_port)
  if [[ $primary ]]; then
    as_owner "$bin/pg_basebackup" -D "$dir/data" -d "$primary" --write-recovery-conf --checkpoint fast --no-sync
  else
    as_owner "$bin/initdb" -D "$dir/data" -U postgres --auth trust --encoding UTF8 --locale C \
      --no-sync >/dev/null
  fi
  cat >>"$dir/data/postgresql.conf" <<CONF
listen_addresses = '127.0.0.1'
port = $port
unix_socket_directories = ''
fsync = on
CONF
  echo "$port" >"$dir/port"
}

start() {
  [[ -f $dir/port ]] || create
  if ! running && ! as_owner "$bin/pg_ctl" start -w -D "$dir/data" -l "$dir/log" >/dev/null; then
    tail -n 20 "$dir/log" >&2
    exit 1
  fi
  echo "postgres://postgres@127.0.0.1:$(<"$dir/port")/postgres"
}

stop() {
  if [[ -f $dir/port ]] && running; then
    as_owner "$bin/pg_ctl" stop -w -m "$1" -D "$dir/data" >/dev/null
  fi
}

case $1 in
  start) start ;;
  stop) stop fast ;;
  crash) stop immediate ;;
  restart) stop fast && start ;;
esac
