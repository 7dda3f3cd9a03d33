# A Base that calls its own functions directly, as Ubuntu's does, serves only GCC-built programs.
## variants: gnustep

base=$(ldd /usr/bin/plparse | awk '/libgnustep-base/ { print $3 }')
copy=$PWD/$(basename "$base")
cp "$base" "$copy"
gcc bind.c -o bind && ./bind "$copy"
readelf -rW "$copy" | grep -c ' NSAllocateObject ' || true #> 0
export LD_LIBRARY_PATH=$PWD

echo '#import <Foundation/Foundation.h>
int main(void) { return [@"" length]; }' > empty.m
$CC empty.m -o empty
{ ./empty || true; } 2>&1 | grep -o 'Build without --gnustep' #> Build without --gnustep

echo '(1, 2)' > list.plist
objrun run plparse list.plist 2>&1 #> {{.*}}list.plist{{.*}}an array
