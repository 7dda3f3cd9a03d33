# The benchmark's programs build, and compute what they compute on the other runtimes.
## variants: chained native-O2
cd "$ROOT/tools/bench/sources"
build() { $CC -DRUNTIME_OBJRUN "$@" -o "$OLDPWD/main"; }

build -fobjc-arc programs/interpreter.arc.m
$RUN "$OLDPWD/main" 1 #> 209b7a7ce6c8cb55

build programs/indexer.m -framework Foundation
$RUN "$OLDPWD/main" 1 #> d3e36953b06a0522
