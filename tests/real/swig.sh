# SWIG, from a universal binary.
## large: a large download
## timeout: 300
mac=$("$ROOT/tests/real/fetch" swig)

printf '%s\n' '%module example' 'int twice(int n);' > example.i
SWIG_LIB=$(dirname "$(find "$mac" -name swig.swg)") objrun run "$(find "$mac" -type f -name swig -path '*/bin/*')" -python example.i
grep 'def twice' example.py #> def twice(n):
