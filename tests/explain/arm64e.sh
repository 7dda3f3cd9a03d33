# Signed pointers, and the categories that Apple's linker has merged into their class.
. "$ROOT/tests/explain/support.bash"
app=$ROOT/tests/explain/arm64e/Signed.zip
objrun explain "$app" --json | jq -r .arch
#> arm64e
steps "$app"
#> libbase.dylib +[Base load]
#> libbase.dylib +[NSObject(Base) load]
#> libbase.dylib seed::start()
#> Signed +[Derived load]
#> Signed +[Base(Far) load]
findings "$app"
#> duplicate-class | Seed.Twice | Signed | libbase.dylib
#> category-clash | -[Base size] | -[Base(Far) size] | Signed | libbase.dylib
#> category-override | -[Base size] | -[Base(Far) size] | Signed | libbase.dylib
