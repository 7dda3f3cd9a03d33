# OpenSSL.
## large: it needs micromamba
## timeout: 300
mac=$("$ROOT/tests/real/fetch" openssl)

openssl() { objrun run "$mac/bin/openssl" "$@"; }
openssl genpkey -algorithm ed25519 -out key
openssl pkeyutl -sign -rawin -inkey key -in "$SOURCE" -out signature
openssl pkeyutl -verify -rawin -inkey key -in "$SOURCE" -sigfile signature #> Signature Verified Successfully
