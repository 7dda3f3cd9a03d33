# PostgreSQL: shared memory, and its own programs started through the shell.
## large: a large download
## timeout: 300
mac=$("$ROOT/tests/real/fetch" postgres)

# It refuses to run as root.
user=()
((EUID != 0)) || user=(unshare --map-user 1000)
"${user[@]}" objrun run "$mac/native/bin/initdb" -D data --no-sync -U example -A trust --locale C > /dev/null
echo 'select sum(i) from generate_series(1, 1000) i' |
    "${user[@]}" objrun run "$mac/native/bin/postgres" --single -D data postgres 2> /dev/null |
    grep -o 'sum = "[0-9]*"' #> sum = "500500"
