# A Base that calls its own functions directly, as Ubuntu's does, still serves as Foundation.
## variants: chained native-O2

base=$(ldd /usr/bin/plparse | awk '/libgnustep-base/ { print $3 }')
copy=$PWD/$(basename "$base")
cp "$base" "$copy"
gcc bind.c -o bind && ./bind "$copy"
readelf -rW "$copy" | grep -c ' NSAllocateObject ' || true #> 0
export LD_LIBRARY_PATH=$PWD

$CC -fobjc-arc objects.m -o objects
OBJC_PRINT_IMAGES=YES $RUN ./objects 2> images
#> a-b 1
#> freed
#> (null)
#> captured
#> proxy freed
grep -c "$copy (GCC)" images #> 1

echo '(1, 2)' > list.plist
objrun run plparse list.plist 2>&1 #> {{.*}}list.plist{{.*}}an array
