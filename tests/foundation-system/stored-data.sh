# Defaults outlive a kill and other processes, and what was stored under GNUstep Base is still found.

cat > tool.m <<'END'
#import <Foundation/Foundation.h>
#include <signal.h>
int main(int count, char **words) {
    NSUserDefaults *defaults = NSUserDefaults.standardUserDefaults;
    NSString *own = NSBundle.mainBundle.bundleIdentifier ?: @"tool";
    for (int i = 1; i < count; i++) {
        NSArray<NSString *> *step = [@(words[i]) componentsSeparatedByString:@":"];
        if ([step[0] isEqual:@"set"]) [defaults setObject:step[2] forKey:step[1]];
        if ([step[0] isEqual:@"get"]) puts([defaults stringForKey:step[1]].UTF8String ?: "nothing");
        if ([step[0] isEqual:@"count"]) printf("%lu\n", [defaults persistentDomainForName:own].count);
        if ([step[0] isEqual:@"clear"]) [defaults removePersistentDomainForName:own];
        if ([step[0] isEqual:@"run"]) system(step[1].UTF8String);
        if ([step[0] isEqual:@"kill"]) kill(getpid(), SIGKILL);
        // These outgrow the journal several times.
        for (int n = 0; [step[0] isEqual:@"fill"] && n < 100; n++)
            [defaults setObject:[NSMutableData dataWithLength:3000] forKey:[step[1] stringByAppendingFormat:@"%d", n]];
        if ([step[0] isEqual:@"folder"]) puts(NSSearchPathForDirectoriesInDomains(step[1].intValue, NSUserDomainMask, NO)[0].UTF8String);
    }
}
END
$CC -fobjc-arc tool.m -o tool
tool() { CFFIXED_USER_HOME=$PWD/home $RUN ./tool "$@"; }
preferences=home/Library/Preferences

{ tool set:a:1 set:b:2 kill || true; } 2> /dev/null
tool get:a #> 1
# A record that was cut short costs only itself.
truncate -s -3 $preferences/.tool.plist.journal
tool get:b set:c:3 get:a #> nothing
#> 1
ls -A $preferences #> tool.plist
echo "$RUN ./tool set:a:other" > other.sh
tool get:a 'run:sh other.sh' get:a #> 1
#> other
for name in p q r; do tool fill:$name & done
wait
tool count #> 302
echo nonsense > $preferences/tool.plist
tool set:a:5 count #> 1
cat $preferences/tool.plist.damaged #> nonsense

rm -r home
old=home/GNUstep
mkdir -p $old/{Defaults,Library/{ApplicationSupport/Tool,Caches/Tool}} home/{Images,Library/Caches} Tool.app/Contents/MacOS
echo '{ a = old; b = kept; }' > $old/Defaults/tool.plist
echo '{ g = global; }' > $old/Defaults/NSGlobalDomain.plist
echo notes > $old/Library/ApplicationSupport/Tool/notes
echo cached > $old/Library/Caches/Tool/item
echo loose > $old/Library/loose
tool get:g set:a:new #> global
tool get:a get:b clear #> new
#> kept
tool get:b #> nothing
cat $old/Defaults/tool.plist #> { a = old; b = kept; }

# Base named an app's domain after its process.
cp tool Tool.app/Contents/MacOS
echo '{ CFBundleIdentifier = org.example.tool; }' > Tool.app/Contents/Info.plist
CFFIXED_USER_HOME=$PWD/home $RUN Tool.app/Contents/MacOS/tool get:a set:a:app #> old
ls $preferences #> org.example.tool.plist
#> tool.plist

tool folder:14 folder:19 #> ~/Library/Application Support
#> ~/Images
cat home/Library/{Application\ Support/Tool/notes,Caches/Tool/item,loose} #> notes
#> cached
#> loose
# What a program has removed does not come back.
rm home/Library/Caches/Tool
tool folder:13 #> ~/Library/Caches
ls home/Library/Caches
