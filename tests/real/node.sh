# Node.js: V8's compilers, libuv on kqueue, workers and child processes.
## large: a large download
## timeout: 300
mac=$("$ROOT/tests/real/fetch" node)

cat > program.js << 'END'
const { Worker } = require('worker_threads'), http = require('http'), fs = require('fs/promises');
let sum = 0;
for (let i = 0; i < 1e7; i++) sum += i;
console.log(process.platform, sum, require('child_process').execFileSync(process.execPath, ['-p', '6 * 7']).toString().trim());
const server = http.createServer(async (_, reply) => reply.end(await fs.readFile('page'))).listen(0, '127.0.0.1', async () => {
    await fs.writeFile('page', 'served');
    console.log(await (await fetch(`http://127.0.0.1:${server.address().port}`)).text());
    server.close();
    new Worker('require("worker_threads").parentPort.postMessage("worker")', { eval: true }).on('message', console.log);
});
END
objrun run "$mac/bin/node" program.js
#> darwin 49999995000000 42
#> served
#> worker
