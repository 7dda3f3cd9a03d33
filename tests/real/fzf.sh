# fzf: Go, which keeps its goroutine at the GS base.
## timeout: 300
mac=$("$ROOT/tests/real/fetch" fzf)

seq 20000 | objrun run "$(find "$mac" -type f -name fzf)" --filter "'19999" #> 19999
