# GNU Make, with its job server.
## large: it needs micromamba
## timeout: 300
mac=$("$ROOT/tests/real/fetch" make)

printf '%s\n' 'all: a b ; @cat $^' 'a: ; @echo $@ > $@' 'b: ; @$(MAKE) -s c && mv c b' 'c: ; @echo $@ > $@' > Makefile
objrun run "$mac/bin/make" -s -j2
#> a
#> c
