# The distribution's GNUstep programs print the same on objrun as on GCC's runtime.

export HOME=$PWD
mkdir files
seq 1000 > files/numbers.txt
echo 'grüße' > 'files/a name.txt'
zip -qr files.zip files
echo '{ list = (1, "two", <0a0b>); nested = { key = value; }; }' > good.plist
echo '{ unclosed = (' > bad.plist
printf '/** A greeter. */\n@interface Greeter : NSObject\n/** Greets. */\n- (void)greet:(id)whom;\n@end\n' > Greeter.h

same() { diff <("$@" 2>&1; echo "status $?") <(objrun run "$@" 2>&1; echo "status $?") && echo "same: $1"; }
same /usr/bin/lsar -j files.zip #> same: /usr/bin/lsar
same lsar absent.zip #> same: lsar
same plparse good.plist bad.plist #> same: plparse

objrun run unar -q -o unpacked files.zip
diff -r files unpacked/files

objrun run defaults write org.example.test colour blue
objrun run defaults read org.example.test colour #> org.example.test colour blue

mkdir theirs ours
autogsdoc -DocumentationDirectory theirs Greeter.h 2> /dev/null
objrun run autogsdoc -DocumentationDirectory ours Greeter.h 2> /dev/null
diff -I Generated theirs/Greeter.html ours/Greeter.html

# It is our runtime that they run on, and they can tell nothing of how it got there.
OBJC_PRINT_IMAGES=YES objrun run lsar -v 2>&1 | grep -c 'gnustep-base.*(GCC)' #> 1
diff <(env -u _ env | sort) <(env -u _ objrun run env | sort)
LD_PRELOAD=libm.so.6 objrun run printenv LD_PRELOAD #> libm.so.6

# A script passes the runtime on, and the program that takes it keeps what the script added.
printf '#include <objc/runtime.h>\nint main() { sel_getName(0); puts(getenv("LD_LIBRARY_PATH")); }' > path.c
gcc -w -include stdio.h -include stdlib.h path.c -lobjc -o path
printf '#!/bin/sh\nLD_LIBRARY_PATH=/added:$LD_LIBRARY_PATH ./path' > script
chmod +x script
env -u LD_LIBRARY_PATH objrun run ./script #> /added

# There GNUstep comes before the runtime, and has its own copy of some of the runtime's symbols.
printf '#!/bin/sh\nOBJC_PRINT_IMAGES=YES lsar files.zip' > script
objrun run ./script 2>&1 | grep -c 'gnustep-base.*(GCC)\|numbers.txt' #> 2
