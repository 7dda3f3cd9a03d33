# curl, against a server on the loopback interface.
## large: it needs micromamba
## timeout: 300
mac=$("$ROOT/tests/real/fetch" curl libcurl krb5 libnghttp2 libssh2 c-ares libev libzlib openssl zstd)

echo served > page
exec 3< <(exec python3 -u -m http.server --bind 127.0.0.1 0 2> /dev/null)
trap 'kill $!' EXIT
read -r _ _ _ _ _ port _ <&3
objrun run "$mac/bin/curl" --silent --show-error --noproxy '*' "http://127.0.0.1:$port/page" #> served
