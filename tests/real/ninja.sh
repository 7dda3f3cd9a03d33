# Ninja: C++, with posix_spawn, pipes and pselect.
## timeout: 300
mac=$("$ROOT/tests/real/fetch" ninja)

printf '%s\n' 'rule make' '  command = echo $out > $out' 'build a: make' 'build b: make a' > build.ninja
objrun run "$mac"/ninja-*/scripts/ninja
#> [1/2] echo a > a
#> [2/2] echo b > b
objrun run "$mac"/ninja-*/scripts/ninja #> ninja: no work to do.
