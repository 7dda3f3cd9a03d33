# DuckDB: C++, with threads and exceptions.
## large: a large download
## timeout: 300
mac=$("$ROOT/tests/real/fetch" duckdb)

duckdb() { objrun run "$mac/duckdb_cli/duckdb" -csv -noheader numbers.db -c "$1"; }
duckdb 'create table t as from range(1000000) r(i)'
duckdb "select sum(i), try(cast('x' as int)) from t" #> 499999500000,NULL
