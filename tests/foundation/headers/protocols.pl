# Rewrites each preprocessed @interface as a protocol, for which clang writes every method's encoding.
undef $/;
$_ = <STDIN>;
s/^\s*#pragma.*//mg;
my (%parameters, @interfaces, @protocols);
@protocols = /\@protocol\s+(\w+)\b(?!\s*[;,])/g;
while (/\@interface\s+(\w+)\s*(?:<([^:(]*?)>(?=\s*[:(]))?([^\n]*)(.*?)\@end/sg) {
    my ($class, $generics, $head, $body) = ($1, $2, $3, $4);
    $parameters{$_} = 1 for $generics =~ /(\w+)\s*(?:,|$)/g;
    my ($adopted) = $head =~ /<([^<>]*)>\s*\{?\s*$/;
    $body = $head =~ /\{/ ? $body =~ s/^.*?\}//sr : $body =~ s/^\s*\{.*?\}//sr;
    $body =~ s/__attribute__\(\(objc_(designated_initializer|requires_super)\)\)//g;
    push @interfaces, [$class, $adopted, $body];
}
print "typedef id $_;\n" for keys %parameters;
my $rows;
for my $index (0 .. $#interfaces) {
    my ($class, $adopted, $body) = @{$interfaces[$index]};
    $adopted = join ',', grep { !$parameters{$_} } $adopted =~ /\w+/g;
    print "\@protocol Declared$index", $adopted ? " <$adopted>" : '', "\n$body\n\@end\n";
    $rows .= "{\"$class\", \@protocol(Declared$index)}, ";
}
print "#define INTERFACES $rows\n#define PROTOCOLS ", join(', ', map { "\@protocol($_)" } @protocols), "\n";
