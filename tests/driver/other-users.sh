# objrun needs no privilege, and runs nothing from a place that another user can write.
## needs: setpriv --reuid 65534 --regid 65534 --clear-groups true
## timeout: 120
# The checkout may be where only its owner can go.
place=$(mktemp -d -p /tmp)
trap 'rm -r "$place"' EXIT
chmod 755 "$place" && cd "$place" && umask 022
cp "$(which objrun)" .
echo 'int puts(const char *); int main(void) { puts("right"); }' > main.c
objrun cc main.c -o mach-o
install -d -o 65534 home
install -d -m 1777 tmp

in_home() { env -i PATH=/usr/bin HOME="$place/$1" TMPDIR="$place/tmp" "${@:2}"; }
nobody=(setpriv --reuid 65534 --regid 65534 --clear-groups)
native=(./objrun run --native main.c)

in_home home "${nobody[@]}" ./objrun run mach-o    #> right
in_home home "${nobody[@]}" "${native[@]}"         #> right
stat -c '%a %u' home/.cache/objrun                 #> 700 65534

# Root with that user's home, as under `sudo -E`, neither uses it nor leaves files in it.
in_home home "${native[@]}"                        #> right
find home ! -uid 65534
ls tmp                                             #> objrun-0

# A home that the user cannot write.
in_home . "${nobody[@]}" "${native[@]}"            #> right

# Another user owns the folder of last resort, with everything in it.
chown -R 65533 tmp/objrun-65534 && chmod -R a+rX tmp/objrun-65534
in_home . "${nobody[@]}" ./objrun run mach-o       #> right
in_home . "${nobody[@]}" "${native[@]}" || true
#2> objrun: no folder can hold objrun's files; set XDG_{{.*}}_HOME to a private one
#2>   {{.*}}/objrun: Permission denied (os error 13)
#2>   {{.*}}: another user can write to {{.*}}/tmp/objrun-65534{{.*}}
