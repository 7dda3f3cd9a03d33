# Errors name their cause, and the generated help covers every command.
objrun run ./absent || echo "status $?"   #> status 127
#2> objrun: ./absent: No such file or directory{{.*}}
printf '#!/bin/sh\necho "$1"\n' > script
objrun run ./script || echo "status $?"   #> status 126
#2> objrun: ./script: Permission denied{{.*}}
chmod +x script && objrun run ./script 'a script'   #> a script
objrun run echo on the path                         #> on the path
objrun frobnicate 2> /dev/null || echo "status $?"  #> status 2

objrun=$(command -v objrun)
PATH=/nowhere "$objrun" cc main.c || true
#2> objrun: clang is not installed. On Debian or Ubuntu: sudo apt-get install clang-19
PATH=/nowhere "$objrun" doctor | grep -o '^missing  archiver.*' || echo "status $?"
#> missing  archiver {{ *}} llvm-ar is not installed. On Debian or Ubuntu: sudo apt-get install llvm-19
#> status 1
objrun doctor | cut -d ' ' -f 1 | uniq              #> ok

for command in run cc ar explain doctor; do objrun $command --help | grep -c '^Examples\?:'; done | xargs
#> 1 1 1 1 1
objrun completions bash > completions && bash -n completions && grep -q -- --baseline completions
objrun man pages && grep -c 'Chrome trace' pages/objrun-run.1     #> 1
ln -s "$objrun" objrun-run && ./objrun-run /bin/echo run by a link  #> run by a link

# An output's name that was left out or repeated costs no input.
objrun run --trace script echo || echo "status $?"          #> status 1
#2> objrun: --trace takes the file to write, and will not replace the program script
objrun explain script --html ./script || echo "status $?"   #> status 2
#2> objrun: {{.*}}/script: --html would replace this input
./script intact                                             #> intact
objrun run --trace absent/trace.json echo || echo "status $?"   #> status 126
#2> objrun: echo: cannot write absent/trace.json: No such file or directory{{.*}}
