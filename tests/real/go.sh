# The Go toolchain builds a Mach-O program, and runs it.
## large: a large download
## timeout: 300
mac=$("$ROOT/tests/real/fetch" go)

cat > main.go << 'END'
package main

import "runtime"

func main() {
	results := make(chan string)
	go func() { runtime.GC(); results <- runtime.GOOS }()
	println(<-results)
}
END
HOME=$PWD GOTOOLCHAIN=local GOPROXY=off objrun run "$(find "$mac" -type f -path '*/bin/go')" run main.go #2> darwin
