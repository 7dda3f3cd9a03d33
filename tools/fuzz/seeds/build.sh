#!/bin/bash
# Builds each fuzz target's seeds, in a folder of its name under the current one. Needs objrun on
# the PATH.
set -euo pipefail
seeds=$(dirname "$(realpath "$0")")
mkdir -p image bundle archive baseline names strings encodings closure unwind urls decimals packed json plists streams predicates work/A.app/{Frameworks,PlugIns/E.appex}
cd work

# pair NAME CC_ARG...
pair() {
    local cc=(objrun cc -w -O1 -fexceptions "${@:2}")
    "${cc[@]}" -dynamiclib "$seeds/base.mm" -install_name @rpath/libbase.dylib -o "../image/$1.dylib"
    "${cc[@]}" "$seeds/client.m" "../image/$1.dylib" -Wl,-rpath,@executable_path/Frameworks -o "../image/$1"
}
pair chained "$seeds/frames.s"
pair opcodes -mmacosx-version-min=11.0
pair arm64 -arch arm64 -Wl,-objc_relative_method_lists,-objc_category_merging,-encryptable
llvm-lipo-19 -create ../image/chained ../image/arm64 -output ../image/fat
cp "$seeds/../../../tests/explain/arm64e/Signed.zip" ../archive
unzip -qoj ../archive/Signed.zip -d ../image
cp -R ../image -T ../fixups
cp -R ../image -T ../metadata

for section in __unwind_info __eh_frame; do
    llvm-objcopy-19 --dump-section "__TEXT,$section=../unwind/$section" ../image/chained copy
done

info='<plist><dict><key>CFBundleExecutable</key><string>A</string></dict></plist>'
cp ../image/chained A.app/A
cp ../image/opcodes A.app/PlugIns/E.appex/E
cp ../image/opcodes.dylib A.app/PlugIns/p.dylib
cp ../image/chained.dylib A.app/Frameworks/real
ln -sf real A.app/Frameworks/libbase.dylib
echo "$info" >info.xml
plistutil -i info.xml -f bin -o A.app/Info.plist
zip -qry ../archive/app.zip A.app
zip -qry -fz ../archive/small.zip A.app/Info.plist A.app/Frameworks/libbase.dylib
objrun explain A.app --json >../baseline/app.json

# entry NAME: adds standard input to a bundle's seed.
entry() {
    printf '\n--file--%s\n' "$1"
    cat
}
{
    for file in Info.plist A Frameworks/real PlugIns/E.appex/E PlugIns/p.dylib; do
        entry "Payload/A.app/$file" <"A.app/$file"
    done
    printf real | entry Payload/A.app/Frameworks/libbase.dylib@
} >../bundle/app
{
    entry K.xcframework/Info.plist <<PLIST
<plist><dict><key>AvailableLibraries</key><array><dict>
<key>LibraryIdentifier</key><string>m</string><key>LibraryPath</key><string>A.framework</string>
<key>SupportedArchitectures</key><array><string>x86_64</string></array>
<key>SupportedPlatform</key><string>macos</string></dict></array></dict></plist>
PLIST
    entry K.xcframework/m/A.framework/Versions/A/Resources/Info.plist <info.xml
    printf A | entry K.xcframework/m/A.framework/Versions/Current@
    entry K.xcframework/m/A.framework/Versions/A/A <../image/opcodes.dylib
} >../bundle/xcframework

for name in __ZN4seed5startEv __ZNSt3__16vectorIiNS_9allocatorIiEEE9push_backEOi __ZZ4mainENKUlT_E_clIiEEDaS_ \
    __ZN4seed5start17h0123456789abcdefE __RNvCs1234_4seed5start _TtCV4SeedP3_AB5Outer5Inner; do
    printf %s $name >../names/$name
done

printf %s 'r^{Pair=[4i](Either=b3^?)}40@0:8@"Cart"16@?<v@?i>24' >../encodings/method
printf %s 'T{map<int, char>="size"Q},&,N,"custom"value,V_items' >../encodings/property

printf %s '%41%c3%a9 %2$-+*1$.3lld %{public}@ %#Lg %% \u20ac\351\\' >../strings/format

printf %s '../a%20b/./c.txt?q=[1]#f http://me:pw@[::1]:80/x/y' >../urls/relative
printf %s 'data:text/plain;base64,aGk=' >../urls/data
printf %s '-12.50e-3 340282366920938463463374607431768211455e127 0 7' >../decimals/numbers
printf 'bv41\x0e\0\0\0\x0a\0\0\0\x14z\1\0\x50zzzzzbv4-\2\0\0\0hibv4$' >../packed/lz4
printf 'bvx-\2\0\0\0hibvx$' >../packed/lzfse
printf '\x4b\x4c\x84\x01\0' >../packed/deflate

printf %s '{"a":[1,-2.5e3,true,null,"\ud83d\ude00\n"],"b":{}}' >../json/strict
printf '// c\n%s' "{a:'\\x41',b:[+.5,0xFF,NaN,]}" >../json/loose
cp "$seeds"/../../../tests/foundation-serialization/stored-by-gnustep/*.plist ../plists
printf '\4\13streamtyped\x81\xe8\3\x84\1@\x84\x84\x84\7NSArray\0\x85\x84\1i\1\x92\x85\x86' >../streams/typed
head -c 600 "$seeds/../../../tests/foundation-serialization/stored-by-gnustep/sequential.archive" >../streams/gnustep
printf %s 'ANY %K[FIRST] LIKE[cd] "a\u00e9*" OR NOT (SUBQUERY(b, $x, $x.c > -2 ** 0x3).@count IN {sum:(d), %ld})' >../predicates/format

# Two addresses in the program, around an import that is to be searched for again.
{
    printf '\0\0\0\0\x10\x20\0\0\1\0\0\0'
    printf '\xff%.0s' {1..12}
    printf '\0\0\0\0\x18\x30\0\0\1\0\0\0'
} >../closure/records
