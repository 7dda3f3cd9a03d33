# Biome: Rust.
## large: a large download
## timeout: 300
mac=$("$ROOT/tests/real/fetch" biome)

echo 'let  a=1' | objrun run "$mac/biome" format --stdin-file-path a.js #> let a = 1;
