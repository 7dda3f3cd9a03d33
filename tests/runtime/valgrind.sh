# valgrind sees each object of a native program as an allocation of its own.
## variants: native-O0

$CC -gdwarf-4 "$ROOT/tests/runtime/tools/misuse.m" -o main
memcheck() { valgrind -q --error-exitcode=9 --leak-check=full --errors-for-leak-kinds=definite --show-leak-kinds=definite ./main "$@"; }

memcheck
memcheck use-after-free 2> report || echo "status $?" #> status 9
grep -o -e 'Invalid write of size 8' -e "inside a block of size 16 free'd" -e 'open_account' report
#> Invalid write of size 8
#> inside a block of size 16 free'd
#> open_account
memcheck leak 2> report || grep -c 'definitely lost' report #> 1
