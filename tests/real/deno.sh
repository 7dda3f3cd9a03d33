# Deno: Rust and V8.
## large: a large download
## timeout: 300
mac=$("$ROOT/tests/real/fetch" deno)

echo 'const text: string = await Deno.readTextFile("main.ts"); console.log(Deno.build.os, text.slice(0, 5))' > main.ts
DENO_DIR=$PWD DENO_NO_UPDATE_CHECK=1 objrun run "$mac/deno" run --no-remote --allow-read main.ts #> darwin const
