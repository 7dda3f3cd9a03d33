# Any bytes may be in the name of a source, an archive's member or an output, and PATH may be unset.
## variants: chained native-O2
folder=$'caf\xe9 "$x", \\ #\nnext'
mkdir "$folder"
cat > "$folder/"$'\xff.m' <<'END'
#import <objc/NSObject.h>
@interface NSObject (Odd) @end
@implementation NSObject (Odd)
- (int)odd { return [self isProxy] + 7; }
@end
END
cat > "$folder/main.m" <<'END'
#import <objc/NSObject.h>
#include <stdio.h>
@interface NSObject (Odd)
- (int)odd;
@end
int main(void) { printf("%d\n", [[NSObject new] odd]); }
END
$CC -g -c "$folder/"$'\xff.m' -o "$folder/"$'\xff.o'
$AR rcsT "$folder/libodd.a" "$folder/"$'\xff.o'
$CC "$folder/main.m" -L"$folder" -lodd -Wl,-ObjC --output "$folder/main"
$RUN "$folder/main" #> 7

cp "$folder/main.m" ./-dash.m
env -u PATH "$(which objrun)" ${CC#*objrun} -o main "$folder/"$'\xff.m' -- -dash.m
$RUN ./main #> 7
