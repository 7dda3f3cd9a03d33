# Libraries and symbols that will not be there, and what is no fault.
## variants: macho
. "$ROOT/tests/explain/support.bash"
cat >base.m <<'SOURCE'
@interface Base : NSObject @end
@implementation Base @end
int kept(void) { return 1; }
#ifndef OLD
int called(void) { return 2; }
int optional(void) { return 3; }
#endif
SOURCE
cat >client.m <<'SOURCE'
#include <stdio.h>
#import <objc/NSObject.h>
@interface Base : NSObject @end
@interface Derived : Base @end
@implementation Derived + (void)load {} @end
@implementation Base (Extra) + (void)load {} @end
int kept(void), called(void), optional(void) __attribute__((weak_import));
int use(void) { return kept() + called() + optional() + puts(""); }
SOURCE
library libbase.dylib base.m
cp libbase.dylib whole
program client.m -Wl,-weak_library,libbase.dylib
mv main weak
program client.m libbase.dylib
findings main

library libbase.dylib base.m -DOLD
findings main
#> missing-symbol | _called | main | libbase.dylib

library libbase.dylib base.m -arch arm64
objrun explain main --json | jq -r '.findings[].detail'
#> Needed by main. Found libbase.dylib: built for another architecture: it has arm64, but not x86_64.

head -c 5000 whole >libbase.dylib
objrun explain main --json | jq -r '.findings[].detail'
#> Needed by main. Found libbase.dylib: the file is cut short {{.*}}

rm libbase.dylib
findings main
#> missing-library | @rpath/libbase.dylib | main

# Without its weak library, a subclass or category is dropped, +load and all.
runs_as_predicted() {
    objrun run --trace trace.json ./weak
    jq -r '.traceEvents[] | select(.cat == "load") | "weak \(.name)"' trace.json | diff <(steps weak) -
}
findings weak
steps weak
runs_as_predicted
cp whole libbase.dylib
runs_as_predicted
steps weak
#> weak +[Derived load]
#> weak +[Base(Extra) load]

# A phone refuses the simulator's code, minds letter case, and has nothing that lies outside the app.
mkdir Phone.app
cp main Phone.app/Phone
cp whole Phone.app/libbase.dylib
set_platform Phone.app/Phone 2
set_platform Phone.app/libbase.dylib 7
objrun explain Phone.app --json | jq -r '.platform, .findings[].detail'
#> iOS
#> Needed by Phone. Found libbase.dylib: built for another platform: iOS Simulator.
set_platform Phone.app/libbase.dylib 2
findings Phone.app
mv Phone.app/libbase.dylib Phone.app/libBase.dylib
findings Phone.app
#> missing-library | @rpath/libbase.dylib | Phone
cp Phone.app/libBase.dylib libbase.dylib
ln -s ../libbase.dylib Phone.app/libbase.dylib
findings Phone.app
#> missing-library | @rpath/libbase.dylib | Phone

# Swift's libraries are the system's, even if the app has a copy. Others on that run path are not.
library libswiftCore.dylib base.m
library libother.dylib base.m
program libswiftCore.dylib libother.dylib -Wl,-rpath,/usr/lib/swift
rm libother.dylib
objrun explain main --json | jq -c '[.images[].path, .findings[].subject]'
#> ["main","@rpath/libother.dylib"]
