# Bun, on JavaScriptCore.
## large: a large download
## timeout: 300
mac=$("$ROOT/tests/real/fetch" bun)

echo 'const text: string = await Bun.file("main.ts").text(); console.log(process.platform, text.slice(0, 5))' > main.ts
# JavaScriptCore otherwise insists on Mach exception ports.
export BUN_JSC_useMachForExceptions=0
DO_NOT_TRACK=1 BUN_ENABLE_CRASH_REPORTING=0 objrun run "$mac/bin/bun" --no-install main.ts #> darwin const
