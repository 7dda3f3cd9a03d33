# Each DYLD_* search path, in its place before or after the install name.
source "$ROOT/tests/loader/support.bash"

name=(-install_name "$PWD/own/libx.dylib")
library own/libx.dylib own "${name[@]}" -current_version 2
library older/libx.dylib older "${name[@]}" -current_version 1
library newer/libx.dylib newer "${name[@]}" -current_version 3
program main own/libx.dylib
first() { env "$@" $RUN ./main | sed -n 1p; }

first #> own
first DYLD_LIBRARY_PATH=none::older:newer #> older
first DYLD_FALLBACK_LIBRARY_PATH=older #> own
first DYLD_VERSIONED_LIBRARY_PATH=older #> own
first DYLD_VERSIONED_LIBRARY_PATH=older:newer #> newer
cp newer/libx.dylib own/libx_debug.dylib
first DYLD_IMAGE_SUFFIX=_profile:_debug #> newer
first DYLD_DISABLE_DOFS=1 #> own

# A setuid program obeys none of them.
chmod u+s main
first DYLD_LIBRARY_PATH=older DYLD_INSERT_LIBRARIES=newer/libx.dylib DYLD_PRINT_LIBRARIES=1 OBJC_HELP=YES #> own
chmod u-s main

rm own/libx.dylib
first DYLD_FALLBACK_LIBRARY_PATH=older #> older
first DYLD_VERSIONED_LIBRARY_PATH=older #> older
mkdir home && cp -r newer home/lib
first HOME="$PWD/home" #> newer

kit=Kit.framework/Versions/A/Kit
library own/$kit "own kit" -install_name "$PWD/own/$kit" -current_version 1
library newer/$kit "newer kit" -install_name "$PWD/own/$kit" -current_version 2
program main own/$kit
first DYLD_FRAMEWORK_PATH=newer #> newer kit
first DYLD_VERSIONED_FRAMEWORK_PATH=newer #> newer kit
first DYLD_FALLBACK_FRAMEWORK_PATH=newer #> own kit
rm own/$kit
first DYLD_FALLBACK_FRAMEWORK_PATH=newer #> newer kit

library own/libx.dylib "by run path" -install_name @rpath/libx.dylib
program main own/libx.dylib -Wl,-rpath,@executable_path/own
first LD_LIBRARY_PATH=older #> by run path
rm own/libx.dylib
first LD_LIBRARY_PATH=older DYLD_PRINT_RPATHS=1 #> older
#2> RPATH failed expanding     @rpath/libx.dylib to: {{.*}}/own/libx.dylib
#2> RPATH successful expansion of @rpath/libx.dylib to: older/libx.dylib

# As in macOS 14, a library may be older than the one that its client was linked against.
library own/libx.dylib own "${name[@]}" -compatibility_version 2.1
program main own/libx.dylib
library own/libx.dylib old "${name[@]}" -compatibility_version 2 -mmacosx-version-min=10.13 -Wl,-no_fixup_chains
first #> old
objrun explain main --json | grep -c missing-library || true #> 0

# A system library has a version too.
echo 'const char *zlibVersion(void); int puts(const char *); int main(void) { puts(zlibVersion() ? "system" : ""); }' | $CC -x c - -lz -o main
library older/libz.1.dylib older -install_name /usr/lib/libz.1.dylib -current_version 1.0.5
library newer/libz.1.dylib newer -install_name /usr/lib/libz.1.dylib -current_version 2 -x c <(echo 'char *zlibVersion(void) { return ""; }')
first DYLD_VERSIONED_LIBRARY_PATH=older #> system
first DYLD_VERSIONED_LIBRARY_PATH=older:newer #> newer
