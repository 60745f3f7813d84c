#!/bin/bash
# A server of its own in the current directory, which listens only on a Unix socket there.
set -eu
PATH=$(printf '%s:' /usr/lib/postgresql/*/bin)$PATH
export PGDATA=$PWD/data PGHOST=$PWD PGDATABASE=postgres
initdb --no-sync >&2
pg_ctl start -w -t 600 -l log -o "-c listen_addresses= -k $PWD -c fsync=off" >&2
trap 'pg_ctl stop -t 600 -m fast >&2' EXIT
pgbench -i -q >&2
pgbench -c 3 -j 2 -t 200 --random-seed=1 | grep 'actually processed'
psql -At <<'END'
select (select sum(abalance) from pgbench_accounts) = sum(delta), count(*) from pgbench_history;
set parallel_setup_cost = 0; set parallel_tuple_cost = 0; set min_parallel_table_scan_size = 0;
set jit_above_cost = 0; set jit_optimize_above_cost = 0;
select aid % 5, count(*), max(md5(aid::text)) from pgbench_accounts group by 1 order by 1;
set statement_timeout = 200;
select pg_sleep(600);
\echo :LAST_ERROR_SQLSTATE
END
