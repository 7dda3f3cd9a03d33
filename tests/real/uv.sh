# uv: Rust on Tokio, with Linux's Python as its child.
## large: a large download
## timeout: 300
mac=$("$ROOT/tests/real/fetch" uv)

export UV_OFFLINE=1 UV_CACHE_DIR=$PWD/cache UV_NO_CONFIG=1
objrun run "$mac"/uv-*/scripts/uv --quiet venv --python "$(command -v python3)" environment
environment/bin/python -c 'import sys; print(sys.prefix)' #> {{.*}}/environment
