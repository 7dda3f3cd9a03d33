# PyObjC: Foundation from Python, and a Python subclass from Foundation.
## large: it needs micromamba
## timeout: 300
mac=$("$ROOT/tests/real/fetch" python bzip2 libexpat libffi liblzma libmpdec libsqlite libzlib ncurses openssl readline zstd pyobjc-core)

cat > program.py << 'END'
import objc

class Named(objc.lookUpClass("NSObject")):
    def description(self):
        return "named"

array = objc.lookUpClass("NSArray").arrayWithArray_([Named.new(), "text", 3])
print(array.componentsJoinedByString_("|").uppercaseString())
print(objc.lookUpClass("NSDictionary").dictionaryWithDictionary_({"key": b"data"}).allKeys()[0])
try:
    array.objectAtIndex_(3)
except IndexError:
    print("out of range")
END
PYTHONPATH=$mac objrun run "$mac/bin/python3.14" -B program.py
#> NAMED|TEXT|3
#> key
#> out of range
