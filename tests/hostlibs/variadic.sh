# Each function that a host library's header declares with `...` or a `va_list` is on its list.
## needs: test -f /usr/include/zlib.h
lists=$(find "$ROOT/crates" -path '*/hostlibs/src/variadic.rs')

# check LIST FOLDER HEADER...: a library whose headers are not installed is passed over.
check() {
    local list=$1 folder=$2
    shift 2
    [ -f "$folder/$1" ] || return 0
    printf '#include <%s>\n' "$@" > library.c
    printf '#include <%s.h>\n' stdio stdlib unistd > system.c
    for part in library system; do
        objrun cc --native -I"$folder" -fsyntax-only -Xclang -ast-dump $part.c |
            perl -ne 'print "$1\n" if /FunctionDecl .* (\w+) \x27[^\x27]*(\.\.\.|va_list)/' | sort -u > $part
    done
    comm -23 library system | tee -a seen | LIST=$list perl -e '
        open my $file, "<", shift or die;
        my ($words) = join("", <$file>) =~ /const $ENV{LIST}: &str =\s*"([^"]*)"/ or die;
        my $listed = join "|", map { s/\*/.*/gr } $words =~ /[\w*]+/g;
        /^(__.*|$listed)$/ or print "$ENV{LIST} lacks $_" while <STDIN>' "$lists"
}

check ZLIB /usr/include zlib.h
check SQLITE /usr/include sqlite3.h
check CURSES /usr/include curses.h term.h
check XML /usr/include/libxml2 libxml/{parser,xmlwriter,xmlreader,xmlschemas,relaxng,HTMLparser}.h
grep -cx gzprintf seen #> 1
