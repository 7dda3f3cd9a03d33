# Response files and lists are read as clang and the linker read them.
## variants: chained native-O2
cat > 'my main.m' <<'END'
#include <stdio.h>
int main(void) { puts(WORD); }
END
try() { rm -f main && $CC "$@" -o main && $RUN ./main; }
printf '%s\r\n' '-DWORD=\"#é\"' '"my main.m"' > windows
try @windows                                                  #> #é
(printf '\xef\xbb\xbf'; cat windows) > marked && try @marked  #> #é
(printf '\xfe\xff'; iconv -f UTF-8 -t UTF-16BE windows) > big && try @big        #> #é
(printf '\xff\xfe'; iconv -f UTF-8 -t UTF-16LE windows) > little && try @little  #> #é
echo "@marked -UWORD '-DWORD=\"it\\'s\"'" > outer && try @outer                   #> it's
echo '-DWORD=\"a\x41\" "my main.m"' > quoted && try --rsp-quoting=windows @quoted #> aA
echo @loop > loop && try @loop || true #2> objrun: the response file loop includes itself

# objrun's own options may be in one.
echo '--native @windows' > native && objrun cc @native -o linux && ./linux       #> #é

# Inside -Wl, it holds the linker's words.
$CC -c @windows -o 'my main.o'
echo '-rpath /a -dead_strip "my main.o"' > linker && try -Wl,@linker             #> #é
mkdir objects && cp 'my main.o' objects/moved.o
printf 'moved.o\r\n\r\n' > list && try -filelist list,objects                    #> #é

# More than a command line can hold.
seq -f "-Wl,-U,_$(printf '%0500d' 0)%g" 5000 > long && try @windows @long         #> #é
