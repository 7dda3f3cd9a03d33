# An executable at a fixed address, and one whose imports are only in the indirect symbol table.
## variants: opcodes
source "$ROOT/tests/loader/support.bash"

cat > fixed.c <<'C'
#include <mach-o/dyld.h>
#include <stdio.h>
const char *text = "slide";
int main(void) { printf("%s %ld\n", text, _dyld_get_image_vmaddr_slide(0)); }
C
$CC fixed.c -Wl,-no_pie -o fixed 2> /dev/null
$RUN ./fixed #> slide 0
poke fixed "$(command_at fixed $LC_DYLD_INFO_ONLY)" $LC_SOURCE_VERSION
$RUN ./fixed #> slide 0
