# Stops three times in the launch of launch.m.
#
#     objrun cc -fobjc-arc examples/launch.m -o launch
#     gdb -q -x examples/launch.gdb --args objrun run ./launch

set language c
set breakpoint pending on

# 1. libSystem's initializer starts the runtime.
break _objc_init
run
backtrace

# 2. The runtime reads the class Greeter. A class's fifth word leads to its read-only part, whose
# fourth word is its name.
rbreak read_images::read_class
condition $bpnum $_streq(((char ***)$rsi)[4][3], "Greeter")
continue
backtrace

# 3. main makes its first Greeter.
rbreak lifecycle::callAlloc
continue
backtrace
