# Ruff: Rust on jemalloc.
## large: a large download
## timeout: 300
mac=$("$ROOT/tests/real/fetch" ruff)

echo 'import os' > unused.py
objrun run "$mac"/ruff-*/scripts/ruff check --isolated --select F --quiet --output-format concise .
#> unused.py:1:8: {{.*}}`os` imported but unused
## exit: 1
