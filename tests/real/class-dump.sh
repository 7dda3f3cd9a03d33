# class-dump, on its own executable.
## large: a large download
## timeout: 300
tool=$("$ROOT/tests/real/fetch" mobsf)/mobsf/StaticAnalyzer/tools/ios/class-dump

objrun run "$tool" "$tool" | grep '^@interface CDMachOFile ' #> @interface CDMachOFile : CDFile
