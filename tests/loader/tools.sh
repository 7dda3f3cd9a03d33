# The gdb walk-through of docs/launch.md, a breakpoint on a Mach-O method, perf's map, and --trace.
$CC -fobjc-arc "$ROOT/examples/launch.m" -O0 -o launch
debug() { gdb -q -nx -batch "$@" --args objrun run ./launch 2> /dev/null | grep '^#'; }

debug -x "$ROOT/examples/launch.gdb"
#> #0 {{.*}} _objc_init ()
#> ...
#> #0 {{.*}}::read_class{{.*}}
#> ...
#> #0 {{.*}}::callAlloc{{.*}}
#> ...
#> #{{\d+ .*}} main ()
#> ...

debug -ex 'set breakpoint pending on' -ex 'break constructor' -ex run -ex 'backtrace 1' \
    -ex 'rbreak Greeter.*initialize' -ex continue -ex 'backtrace 1'
#> #0 {{.*}} in constructor ()
#> #0 {{.*}} in +[Greeter(FirstMessage) initialize] ()

OBJRUN_PERF_MAP=1 objrun run ./launch > /dev/null &
wait $!
grep -F '+[Greeter load]' /tmp/perf-$!.map #> {{[0-9a-f]+ [0-9a-f]+}} +[Greeter load]
rm /tmp/perf-$!.map

objrun run --trace trace.json ./launch > /dev/null
jq -r '.traceEvents[] | select(.dur >= 0) | "\(.cat): \(.name)"' trace.json | grep -E 'launch$|Greeter|_images$|^(initializer|main)'
#> dyld: mapped {{.*}}/launch
#> state: DependentsMapped launch
#> dyld: symbols of launch
#> dyld: rebased and bound launch
#> state: Rebased launch
#> state: Bound launch
#> runtime: map_images
#> image: launch
#> state: DependentsInitialized launch
#> runtime: load_images
#> load: +[Greeter load]
#> initializer: constructor
#> initializer: __GLOBAL_init_65535
#> state: Initialized launch
#> main: main
#> initialize: +[Greeter initialize]

# Each library that objrun itself links is loaded at every launch.
readelf -d "$(command -v objrun)" | sed -n 's/.*(NEEDED).*\[\(lib.*\)\]/\1/p' #> libc.so.6
