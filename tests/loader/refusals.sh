# A file that cannot run gets one sentence, before anything of it is mapped or run.
## no-ld64: it edits lld's output
source "$ROOT/tests/loader/support.bash"

program good "$(spare 24)"
# edited OFFSET WORD...: runs a copy of the program with those words overwritten.
edited() { cp good bad && poke bad "$@" && status $RUN ./bad | paste -sd' '; }
refused() { status $RUN "$1" | paste -sd' '; }

echo hello > text && : > empty && mkdir folder
refused ./text #> objrun: ./text: not a Mach-O file status 126
refused ./empty #> objrun: ./empty: not a Mach-O file status 126
refused ./folder #> objrun: ./folder: a directory, not a Mach-O file or an app status 126
library libx.dylib x
refused ./libx.dylib #> objrun: ./libx.dylib: a dylib, not an executable status 126
for size in 10 200 5000; do head -c $size good > short && refused ./short; done
#> objrun: ./short: the file is cut short (truncated): the header ends at byte 12 of 10 status 126
#> objrun: ./short: the file is cut short (truncated): the list of load commands ends at {{.*}} status 126
#> objrun: ./short: the file is cut short (truncated): segment {{.*}} status 126

program arm --arch arm64
refused ./arm #> objrun: ./arm: built for another architecture: it has arm64, but not x86_64 status 126
llvm-lipo-19 -create arm good -output fat
refused ./fat #> main status 0

spare=$(command_at good $LC_RPATH) text=$(command_at good $LC_SEGMENT_64 2) data=$(command_at good $LC_SEGMENT_64 3)
edited "$spare" $LC_ENCRYPTION_INFO_64 24 4096 4096 1 #> objrun: ./bad: the file is encrypted {{.*}} status 126
edited "$spare" 0x80000099 #> objrun: ./bad: uses the required load command 0x80000099, which is not supported status 126
edited $(($(command_at good $LC_MAIN) + 8)) 0x900000 #> objrun: ./bad: malformed Mach-O: the entry point at {{\w+}} lies outside the image's code status 126
edited $((data + 24)) 0 #> objrun: ./bad: malformed Mach-O: segment __DATA_CONST overlaps another status 126
edited $((data + 24)) 0x9008 #> objrun: ./bad: malformed Mach-O: segment __DATA_CONST does not start on a page status 126
edited $((text + 72 + 40)) 0x900000 #> objrun: ./bad: malformed Mach-O: section __text lies outside segment __TEXT status 126
edited $((data + 60)) 1 #> objrun: ./bad: malformed Mach-O: the fixup at __DATA_CONST+0x0 lies outside writable data status 126
edited "$(peek good $((data + 40)))" 99 #> objrun: ./bad: malformed Mach-O: a fixup names import 99, beyond the last status 126

# The third segment's chain starts open with their size, the page size and the pointer format.
fixups=$(peek good $(($(command_at good $LC_DYLD_CHAINED_FIXUPS) + 8)))
starts=$((fixups + $(peek good $((fixups + 4)))))
edited $((starts + $(peek good $((starts + 12))) + 4)) 0x00031000
#> objrun: ./bad: uses chained fixup pointer format 3 (DYLD_CHAINED_PTR_32), which is not supported status 126
