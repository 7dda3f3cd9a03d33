# esbuild: Go.
## large: it needs npm
## timeout: 300
mac=$("$ROOT/tests/real/fetch" esbuild)

echo 'export const next = (n: number) => n + 1' > next.ts
echo 'import { next } from "./next"; console.log(next(2))' > main.ts
objrun run "$mac/bin/esbuild" --bundle --minify main.ts #> (()=>{var {{.*}}console.log({{.}}(2));})();
