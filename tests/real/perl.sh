# Perl, with extension modules, fork and threads.
## large: it needs micromamba
## timeout: 300
mac=$("$ROOT/tests/real/fetch" perl)

objrun run "$mac/bin/perl" -MPOSIX -MDigest::MD5=md5_hex -Mthreads -le '
    print "$^O ", floor(2.5), " ", md5_hex("abc"), " ", threads->create(sub { 42 })->join;
    open my $child, "-|", $^X, "-e", "print q(child)" or die;
    print <$child>, " ", strftime("%F", gmtime 0);
    eval { local $SIG{ALRM} = sub { die "alarm\n" }; alarm 1; sleep 10 }; print $@ =~ s/\n//r'
#> darwin 2 900150983cd24fb0d6963f7d28e17f72 42
#> child 1970-01-01
#> alarm
