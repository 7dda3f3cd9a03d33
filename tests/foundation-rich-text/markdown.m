// Attributed strings from Markdown: each run, its inline intent, and the kind and identity of its blocks.
//# variants: chained
//# flags: -fobjc-arc
#import <Foundation/Foundation.h>

static NSAttributedStringMarkdownParsingOptions *options;

static NSAttributedString *parse(NSString *markdown) {
    return [[NSAttributedString alloc] initWithMarkdownString:markdown options:options baseURL:[NSURL URLWithString:@"https://example.org/"] error:NULL];
}

static void show(NSString *markdown) {
    NSAttributedString *text = parse(markdown);
    [text enumerateAttributesInRange:NSMakeRange(0, text.length) options:0 usingBlock:^(NSDictionary *attributes, NSRange range, BOOL *stop) {
        printf("[%s", [[text.string substringWithRange:range] stringByReplacingOccurrencesOfString:@"\n" withString:@"/"].UTF8String);
        if (attributes[NSInlinePresentationIntentAttributeName]) printf(" *%d", [attributes[NSInlinePresentationIntentAttributeName] intValue]);
        if (attributes[@"NSLink"]) printf(" %s", [attributes[@"NSLink"] absoluteString].UTF8String);
        for (NSPresentationIntent *block = attributes[NSPresentationIntentAttributeName]; block; block = block.parentIntent) {
            printf(" %ld#%ld", block.intentKind, block.identity);
            if (block.ordinal + block.headerLevel + block.row + block.column) printf("=%ld", block.ordinal + block.headerLevel + block.row + block.column);
        }
        printf("]");
    }];
    puts("");
}

int main(void) {
    show(@"## Hi\n***so*** [far](a)"); //> [Hi 1#1=2][so *3 0#2][  0#2][far https://example.org/a 0#2]
    show(@"3. a\n4. `b`"); //> [a 0#3 4#2=3 2#1][b *4 0#5 4#4=4 2#1]
    show(@"a|b\n-|-\nc|d"); //> [a 11#3 9#2 8#1][b 11#4=1 9#2 8#1][c 11#6 10#5=1 8#1][d 11#7=1 10#5=1 8#1]
    printf("%d\n", !parse([@"" stringByPaddingToLength:4000 withString:@">" startingAtIndex:0])); //> 1

    options = [NSAttributedStringMarkdownParsingOptions new];
    options.interpretedSyntax = NSAttributedStringMarkdownInterpretedSyntaxInlineOnlyPreservingWhitespace;
    show(@"# a  \n\n_b_"); //> [# a  //][b *1]
    options.interpretedSyntax = NSAttributedStringMarkdownInterpretedSyntaxFull;
    options.appliesSourcePositionAttributes = YES;
    NSString *source = @"one\n\né **two**";
    NSAttributedString *text = parse(source);
    NSAttributedStringMarkdownSourcePosition *position = [text attribute:NSMarkdownSourcePositionAttributeName atIndex:6 effectiveRange:NULL];
    printf("%ld %ld %s\n", position.startLine, position.startColumn, [source substringWithRange:[position rangeInString:source]].UTF8String); //> 3 6 two

    NSSet *classes = [NSSet setWithObjects:NSAttributedString.class, NSPresentationIntent.class, position.class, nil];
    NSData *archive = [NSKeyedArchiver archivedDataWithRootObject:text requiringSecureCoding:YES error:NULL];
    printf("%d\n", [[NSKeyedUnarchiver unarchivedObjectOfClasses:classes fromData:archive error:NULL] isEqual:text]); //> 1
}
