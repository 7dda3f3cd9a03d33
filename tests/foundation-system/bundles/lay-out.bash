set -e
mkdir -p Demo.app/Contents/{MacOS,Resources/{inner,{Base,English,ru}.lproj}} {Flat,Cut}.bundle Kit.framework/Versions/A/Resources
$CC -fobjc-arc main.m -o Demo.app/Contents/MacOS/Demo
$CC -bundle -x objective-c - -o Kit.framework/Versions/A/Kit <<'END'
#import <objc/NSObject.h>
int answer = 42;
@interface First : NSObject @end
@implementation First @end
@interface Second : NSObject @end
@implementation Second @end
END
head -c 40 Kit.framework/Versions/A/Kit > Cut.bundle/Cut
echo '{ CFBundleIdentifier = org.example.flat; }' > Flat.bundle/Info.plist
touch Flat.bundle/note.txt

cd Demo.app/Contents
echo '{ CFBundleIdentifier = org.example.demo; CFBundleName = Demo; CFBundleDevelopmentRegion = en; CFBundleVersion = 12.3.4b5; }' > Info.plist
cd Resources
touch all.txt inner/a.dat Base.lproj/base.txt English.lproj/{local,untranslated}.txt ru.lproj/{all,local}.txt
echo '/* A comment */ "hello" = "Hello";' > English.lproj/Localizable.strings
cd ru.lproj
echo 'CFBundleName = "Демо";' > InfoPlist.strings
echo '"hello" = "привет"; "files" = "unused";' > Localizable.strings
for encoding in UTF-16{,LE,BE}; do iconv -f UTF-8 -t $encoding Localizable.strings > $encoding.strings; done
cat > Localizable.stringsdict <<'END'
{
    files = {
        NSStringLocalizedFormatKey = "%@: %#@count@, %.1f%%";
        count = {
            NSStringFormatSpecTypeKey = NSStringPluralRuleType; NSStringFormatValueTypeKey = ld;
            zero = "пусто"; one = "%ld файл"; few = "%ld файла"; many = "%2$ld файлов"; other = "?";
        };
    };
    greeting = { NSStringVariableWidthRuleType = { 1 = Hi; 20 = "Good morning"; }; };
    action = { NSStringDeviceSpecificRuleType = { iphone = tap; mac = click; }; };
}
END
