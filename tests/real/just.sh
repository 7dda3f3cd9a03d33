# just: Rust, with the host's shell as its child.
## large: it adds nothing that ripgrep does not cover
## timeout: 300
mac=$("$ROOT/tests/real/fetch" just)

printf '%s\n' 'first:' '  @echo {{os()}}' > justfile
objrun run "$mac"/rust_just-*/scripts/just #> macos
