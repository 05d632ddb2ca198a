# A throwaway PostgreSQL on the loopback port $1, where the user `lectern` has the password $PGPASSWORD
# and a database of that name, and may create more. Prints "ready", and lasts until its standard
# input closes, which it does however the tests end. A line `stop` or `start` there does just that.
set -eu
port=$1

initdb=$(command -v initdb || ls -d /usr/lib/postgresql/*/bin/initdb 2>/dev/null | sort -V | tail -n 1)
[ -n "$initdb" ] || { echo "PostgreSQL is not installed: there is no initdb" >&2; exit 1; }
bin=$(dirname "$(readlink -f "$initdb")")

folder=$(mktemp -d "${TMPDIR:-/tmp}/lectern-postgres.XXXXXX")
cd "$folder"
as=
finish() {
    $as "$bin/pg_ctl" stop -D data -m immediate >/dev/null 2>&1 || true
    rm -rf "$folder"
}
trap finish EXIT
trap 'exit 1' HUP INT PIPE TERM
fail() { cat log >&2; exit 1; }

# PostgreSQL refuses to run as root.
if [ "$(id -u)" = 0 ]; then
    chown 65534:65534 .
    as="setpriv --reuid=65534 --regid=65534 --clear-groups"
fi

init() { $as "$bin/initdb" -D data -U postgres -E UTF8 --locale=C --no-sync \
    --auth-local=trust --auth-host=password "$@" >log 2>&1; }
# Real servers sort by a language, which SQLite does not.
init --locale-provider=icu --icu-locale=en-US || init || fail
cat >>data/postgresql.conf <<END
listen_addresses = '127.0.0.1'
port = $port
unix_socket_directories = ''
max_connections = 400
dynamic_shared_memory_type = mmap
fsync = off
full_page_writes = off
wal_level = minimal
max_wal_senders = 0
END
$as "$bin/postgres" --single -D data postgres >log 2>&1 <<END || fail
CREATE ROLE lectern LOGIN CREATEDB PASSWORD '$PGPASSWORD'
CREATE DATABASE lectern OWNER lectern
END
start() { $as "$bin/pg_ctl" start -D data -w -t 120 >log 2>&1 </dev/null || fail; }
stop() { $as "$bin/pg_ctl" stop -D data -m immediate >log 2>&1 || fail; }

start
echo ready
while read -r order; do
    if [ "$order" = stop ]; then stop; else start; fi
    echo done
done
