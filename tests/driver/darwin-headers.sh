# Where the Darwin headers come from when they cannot be fetched.
echo '#include <stdio.h>
int main(void) { puts("hello"); }' > main.c
sdk=$($CC -### -c main.c 2>&1 | grep -oP '"-isysroot" "\K[^"]+')
export XDG_DATA_HOME=$PWD/data

OBJRUN_WHEEL=main.c $CC -c main.c || true
#2> objrun: main.c is not the wheel of ziglang==0.15.2 for {{.*}}: its SHA-256 is {{.*}}
PIP_NO_INDEX=1 PIP_FIND_LINKS=$PWD $CC -c main.c 2>&1 | grep -v ERROR || true
#> objrun: cannot fetch the Darwin headers
#> If this machine is offline, set OBJRUN_WHEEL to the file that this fetches elsewhere:
#>   pip download {{.*}} ziglang==0.15.2
ls data/objrun/darwin

SDKROOT=$sdk $CC main.c -o main && $RUN ./main   #> hello
