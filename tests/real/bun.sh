# Bun, on JavaScriptCore.
## large: a large download
## timeout: 300
mac=$("$ROOT/tests/real/fetch" bun)

echo 'const text: string = await Bun.file("main.ts").text(); console.log(process.platform, text.slice(0, 5))' > main.ts
export DO_NOT_TRACK=1 BUN_ENABLE_CRASH_REPORTING=0
objrun run "$mac/bin/bun" --no-install main.ts #> darwin const

# A module that loads from beyond its memory. JavaScriptCore learns of that through an exception port.
cat > trap.js <<'END'
const bytes = "0061736d01000000 010401600000 03020100 0503010001 07050101660000 0a0c010a0041808008280200 1a0b";
const module = new WebAssembly.Module(Buffer.from(bytes.replaceAll(" ", ""), "hex"));
const { f } = new WebAssembly.Instance(module).exports;
let traps = 0;
for (let round = 0; round < 200; round++) try { f() } catch (error) { traps += error instanceof WebAssembly.RuntimeError }
console.log(traps, "traps");
END
objrun run "$mac/bin/bun" --no-install trap.js #> 200 traps
