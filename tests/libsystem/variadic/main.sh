# Each function that Darwin's headers declare with `...` is defined by `variadic!`, with as many
# fixed arguments, and none that takes a `va_list` is the host's. On x86-64 either would happen to
# work, but Darwin's arm64 passes those arguments where neither looks.
{
    printf '#define %s\n' '_XOPEN_SOURCE 700' _DARWIN_C_SOURCE
    usr=$(echo '#include <sysexits.h>' | $CC -E -xc - | grep -om1 '/[^"]*/sysexits.h')
    cd "${usr%/*}"
    printf '#include <%s>\n' stdio.h stdlib.h wchar.h xlocale.h
    grep -rlE '\.\.\. *\)|va_list' --include='*.h' --exclude-dir=c++ --exclude-dir=secure . |
        grep -vE '/_[^/]*$|^./(xlocale/|xpc/|dispatch/|os/workgroup|zlib.h|AssertMacros.h)' | sed 's|^./\(.*\)|#include <\1>|'
    printf '#include <%s.h>\n' dispatch/dispatch fcntl unistd monetary
    cd - > /dev/null
} > headers.c

# A line for each: its symbol, and how many fixed arguments the header and our source give it.
$CC -fsyntax-only -w -Xclang -ast-dump headers.c | perl -e '
    my (%ours, %symbols, %fixed, $name);
    for my $path (@ARGV) {
        open my $file, "<", $path or die;
        for my $rows (join("", <$file>) =~ /variadic! \{([^}]*)\}/g) {
            %ours = (%ours, $rows =~ /(\w+)\((\d)(?: \+ \d)?\) =>/g);
        }
    }
    while (<STDIN>) {
        if (/FunctionDecl .* (\w+) \x27([^\x27]*)\x27/) {
            ($name, my $type) = ($1, $2);
            1 while $type =~ s/(\(.*)\([^()]*\)(?=.*\))/$1/;
            $fixed{$name} = $type =~ /\.\.\.\)/ ? $type =~ tr/,// : $type =~ /va_list/ ? 0 : next;
            $symbols{$name} = $name;
        } elsif (/AsmLabelAttr .* "_([^"]+)"/ && exists $fixed{$name}) {
            $symbols{$1} = $name;
        }
    }
    print "$_ $fixed{$symbols{$_}} ", $ours{$symbols{$_}} // 0, "\n" for sort keys %symbols;
' $(grep -rl 'variadic! {' "$ROOT/crates" --include='*.rs' | grep /libsystem/) > declared

$CC entries.c -o entries
$RUN ./entries < declared #> {{[5-9][0-9]}} variadic, {{[3-9][0-9]}} with a va_list
