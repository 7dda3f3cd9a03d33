# The ReScript compiler: OCaml.
## large: a large download
## timeout: 300
mac=$("$ROOT/tests/real/fetch" rescript)

echo 'let   twice=n=>n*2' > twice.res
objrun run "$mac/bin/bsc.exe" -format twice.res #> let twice = n => n * 2
