# Rewrites each preprocessed @interface as a protocol, for which clang writes every method's encoding.
undef $/;
$_ = <STDIN>;
s/^\s*#pragma.*//mg;
s/__attribute__\(\(objc_(designated_initializer|requires_super)\)\)//g;
my @protocols = /\@protocol\s+(\w+)\b(?!\s*[;,])/g;
my (%parameters, @interfaces);
while (/\@interface\s+(\w+)(.*?)\@end/sg) {
    my ($class, $body) = ($1, $2);
    # An informal protocol, which only programs implement.
    next if $body =~ /^\s*\(NSErrorRecoveryAttempting\)/;
    if ($body =~ s/^\s*<([^:(]*?)>(?=\s*[:(])//) {
        my $generics = $1;
        $parameters{$_} = 1 for $generics =~ /(\w+)\s*(?:,|$)/g;
    }
    $body =~ s/^\s*(:\s*\w+|\(\w*\))//;
    my @adopted;
    while ($body =~ s/^\s*<([^<>]*)>//) {
        my $list = $1;
        # What stands beside the protocols is the superclass's type arguments.
        push @adopted, grep { my $name = $_; grep { $_ eq $name } @protocols } $list =~ /\w+/g;
    }
    # Variables, and C's declarations, have no place in a protocol.
    $body =~ s/(\{(?:[^{}]|(?1))*\})/;/g;
    push @interfaces, [$class, \@adopted, join '', $body =~ /(?:^|(?<=;))\s*(?:[-+]|\@property)[^;]*;/g];
}
print "typedef id $_;\n" for keys %parameters;
my $rows;
for my $index (0 .. $#interfaces) {
    my ($class, $adopted, $members) = @{$interfaces[$index]};
    print "\@protocol Declared$index", @$adopted ? ' <' . join(', ', @$adopted) . '>' : '', "$members\n\@end\n";
    $rows .= "{\"$class\", \@protocol(Declared$index)}, ";
}
print "#define INTERFACES $rows\n#define PROTOCOLS ", join(', ', map { "\@protocol($_)" } @protocols), "\n";
