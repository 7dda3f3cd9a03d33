# GNU Bison: C on gnulib.
## timeout: 300
mac=$("$ROOT/tests/real/fetch" bison)

printf '%s\n' '%token NUM' '%%' "e: e '+' e | NUM ;" > sums.y
objrun run "$mac/bison_bin/_payload/bin/bison" -fsyntax-only -Wconflicts-sr sums.y
#2> sums.y: warning: 1 shift/reduce conflict [-Wconflicts-sr]
#2> ...
