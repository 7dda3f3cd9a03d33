# ShellCheck: Haskell.
## timeout: 300
mac=$("$ROOT/tests/real/fetch" shellcheck)

printf '%s\n' '#!/bin/sh' 'echo $1' > script
objrun run "$(find "$mac" -type f -name shellcheck)" --format gcc script
#> script:2:6: note: Double quote to prevent globbing and word splitting. [SC2086]
## exit: 1
