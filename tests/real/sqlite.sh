# The SQLite shell: C, with record locks, mmap and a malloc zone.
## large: it needs micromamba
## timeout: 300
mac=$("$ROOT/tests/real/fetch" sqlite libsqlite libzlib readline ncurses)

sql() { objrun run "$mac/bin/sqlite3" numbers.db "$1"; }
sql 'pragma journal_mode = wal; create table t as select value from generate_series(1, 1000)' #> wal
sql 'select count(*), sum(value) from t' #> 1000|500500
