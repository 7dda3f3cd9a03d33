// A threaded Foundation workload: workers take documents from a queue, pass each through JSON,
// count its words, and merge the counts into one index. It keeps to what GCC can compile.
//
//     indexer SIZE
#import <Foundation/Foundation.h>

@interface Document : NSObject {
    NSString *title, *body;
}
@property(nonatomic, copy) NSString *title, *body;
@end

@implementation Document
@synthesize title, body;

+ (Document *)documentWithSeed:(unsigned)seed {
    Document *document = [[self new] autorelease];
    NSMutableString *text = [NSMutableString string];
    document.title = [NSString stringWithFormat:@"Document %u", seed];
    for (int i = 0; i < 100; i++) {
        seed = seed * 1103515245 + 12345;
        [text appendFormat:@"%@%u ", i % 7 ? @"word" : @"Word", (seed >> 16) % (1 + (seed >> 8) % 2000)];
    }
    document.body = text;
    return document;
}

- (NSData *)JSON {
    NSDictionary *fields = [NSDictionary dictionaryWithObjectsAndKeys:title, @"title", body, @"body", nil];
    return [NSJSONSerialization dataWithJSONObject:fields options:0 error:NULL];
}

- (void)dealloc {
    [title release];
    [body release];
    [super dealloc];
}
@end

@interface Indexer : NSObject {
    NSMutableArray *queue;
    NSMutableDictionary *titlesByWord;
    NSConditionLock *workersLeft;
}
@end

@implementation Indexer

- (Document *)nextDocument {
    @synchronized(queue) {
        Document *document = [[[queue lastObject] retain] autorelease];
        if (document)
            [queue removeLastObject];
        return document;
    }
}

- (void)add:(NSDictionary *)fields {
    NSCountedSet *words = [NSCountedSet set];
    for (NSString *word in [[fields objectForKey:@"body"] componentsSeparatedByString:@" "])
        [words addObject:[word lowercaseString]];
    @synchronized(titlesByWord) {
        for (NSString *word in words) {
            NSMutableDictionary *titles = [titlesByWord objectForKey:word];
            if (!titles)
                [titlesByWord setObject:titles = [NSMutableDictionary dictionary] forKey:word];
            [titles setObject:[NSNumber numberWithUnsignedInteger:[words countForObject:word]]
                       forKey:[fields objectForKey:@"title"]];
        }
    }
}

- (void)work {
    for (BOOL more = YES; more;) {
        NSAutoreleasePool *pool = [NSAutoreleasePool new];
        NSData *data = [[self nextDocument] JSON];
        if ((more = data != nil))
            [self add:[NSJSONSerialization JSONObjectWithData:data options:0 error:NULL]];
        [pool release];
    }
    [workersLeft lock];
    [workersLeft unlockWithCondition:[workersLeft condition] - 1];
}

- (unsigned long)checksumOfDocuments:(int)count {
    enum { WORKERS = 4 };
    queue = [NSMutableArray array];
    titlesByWord = [NSMutableDictionary dictionary];
    workersLeft = [[NSConditionLock alloc] initWithCondition:WORKERS];
    for (int i = 0; i < count; i++) {
        NSAutoreleasePool *pool = [NSAutoreleasePool new];
        [queue addObject:[Document documentWithSeed:i]];
        [pool release];
    }
    for (int i = 0; i < WORKERS; i++)
        [NSThread detachNewThreadSelector:@selector(work) toTarget:self withObject:nil];
    [workersLeft lockWhenCondition:0];
    [workersLeft unlock];

    unsigned long checksum = 0;
    for (NSString *word in [[titlesByWord allKeys] sortedArrayUsingSelector:@selector(compare:)]) {
        checksum *= 31;
        for (NSNumber *occurrences in [[titlesByWord objectForKey:word] objectEnumerator])
            checksum += [occurrences unsignedIntegerValue];
    }
    return checksum;
}
@end

int main(int argc, char **argv) {
    NSAutoreleasePool *pool = [NSAutoreleasePool new];
    printf("%lx\n", [[Indexer new] checksumOfDocuments:500 * atoi(argv[1])]);
    [pool release];
    return 0;
}
