import assert from "node:assert/strict";
import { test } from "node:test";
import { assertValues, linesOf, runPage } from "./page-support.mjs";
import { folderWith, run } from "./support.mjs";

const GET = `<script>function get(address, prepare, method) {
  var request = new XMLHttpRequest(); request.open(method || "GET", address, false);
  if (prepare) prepare(request);
  request.send(null); return request }</script>`;

test("synchronous requests answer as a web server would", () => {
  const files = { "k.cl": "é", "b.bin": Buffer.from([1, 0xe9]), "d.json": '{"a":1}' };
  assertValues(
    GET,
    [
      [
        "var r = get('k.cl?1#2', null, 'post'); [r.status, r.readyState, r.responseText, r.getResponseHeader('Content-Length')]",
        [200, 4, "é", "2"],
      ],
      ["get('gone').status", 404],
      [
        "get('b.bin', r => r.overrideMimeType('text/plain; charset=x-user-defined')).responseText.charCodeAt(1)",
        0xf7e9,
      ],
      [
        "[...new Uint8Array(get('b.bin', r => r.responseType = 'arraybuffer').response)]",
        [1, 0xe9],
      ],
      ["get('d.json', r => r.responseType = 'json').response", { a: 1 }],
      ["get('http://remote.example/')", "throws NetworkError"],
      ["get('../beyond')", "throws NetworkError"],
      ["r.send()", "throws InvalidStateError"],
    ],
    { files },
  );
});

test("asynchronous requests fire their events, and can be aborted", () => {
  const page = `<script>function trace(address, after) {
      var request = new XMLHttpRequest(), log = [];
      request.onreadystatechange = () => log.push(request.readyState);
      for (var type of ["load", "error", "abort"]) request.addEventListener(type, (e) => log.push(e.type));
      request.onloadend = () => console.log(log.join(" "), request.status);
      request.open("GET", address); request.send(); log.push("sent"); return request }
    trace("index.html"); trace("https://remote.example/k.cl"); trace("index.html").abort()</script>`;
  const { stdout, stderr } = runPage(page);
  assert.equal(stdout, "1 sent 4 abort 0\n1 sent 2 3 4 load 200\n1 sent 4 error 0\n");
  assert.match(stderr, /skipped https:\/\/remote\.example\/k\.cl: there is no network/);
});

test("--root gives / a place, in folders with awkward names", () => {
  const site = "my site 100% #1?é";
  const cwd = folderWith({
    [`${site}/lib/a b%.js`]: "console.log(document.currentScript.src.split('/').pop())",
    [`${site}/pages/p.html`]: `${GET}<script src="/lib/a b%25.js?v=1"></script><script src="/../lib/a%20b%25.js"></script>
      <script src="..\\lib\\a b%25.js#x"></script><script>console.log(get(location.pathname).status)</script>`,
  });
  assert.deepEqual(run([`${site}/pages/p.html`, "--root", `./${site}/pages/../`], { cwd }), {
    status: 0,
    stdout: "a%20b%25.js?v=1\na%20b%25.js\na%20b%25.js#x\n200\n",
    stderr: "",
  });
  assert.match(run([`${site}/pages/p.html`], { cwd }).stderr, /--root DIR/);
});

test("--map stands in for an address, whatever its scheme or query", () => {
  const addresses = [
    "http://cdn.example/a b.js",
    "https://CDN.example/a%20b.js?v=2",
    "//cdn.example/x/../a b.js#f",
    "http://cdn.example/a b.js?v=3",
    "http://bücher.example/c.js",
  ];
  const page = addresses.map((address) => `<script src="${address}"></script>`).join("");
  const files = { "one #.js": "console.log(1)", "two.js": "console.log(2)" };
  const args = [
    "--map",
    "http://cdn.example/a b.js=one #.js",
    "--map",
    "//cdn.example/a b.js?v=3=two.js",
    "--map",
    "bücher.example/c.js=two.js",
  ];
  assert.deepEqual(linesOf(page, { files, args }), ["1", "1", "1", "2", "2"]);
});

test("<base> moves relative addresses", () => {
  const page = `<base href="sub/">${GET}<script src=a.js></script>`;
  const files = { "sub/a.js": "console.log(get('k.cl').responseText)", "sub/k.cl": "kernel" };
  assert.deepEqual(linesOf(page, { files }), ["kernel"]);
});
