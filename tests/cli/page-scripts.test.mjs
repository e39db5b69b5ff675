import assert from "node:assert/strict";
import { test } from "node:test";
import { linesOf, runPage } from "./page-support.mjs";
import { run } from "./support.mjs";

const say = (text) => `console.log("${text}")`;

test("scripts and load events come in the standard's order", () => {
  const files = {
    "a.js": say("file"),
    "d.js": say("defer"),
    "s.js": say("async"),
    "i.js": say("inserted"),
    "m.js": say("module file"),
  };
  const page = `<script defer src=d.js></script><script type=module>${say("module")}</script>
    <script type=module src=m.js></script><script async src=s.js></script>
    <script id=first>
      Promise.resolve().then(() => ${say("microtask")});
      console.log(document.currentScript.id, document.readyState, document.getElementById("later"));
      document.onreadystatechange = () => console.log(document.readyState);
      addEventListener("DOMContentLoaded", () => {
        ${say("ready")};
        var script = document.createElement("script");
        script.src = "i.js";
        script.onload = () => ${say("its load")};
        document.head.appendChild(script);
        document.body.appendChild(script);
      });
      onload = () => ${say("replaced by the body's")};
    </script><script src=a.js></script>
    <body onload='${say("load")}' onunload='${say("unload")}'><p id=later>text`;
  assert.deepEqual(linesOf(page, { files }), [
    "first loading null",
    "microtask",
    "file",
    "async",
    "interactive",
    "defer",
    "module",
    "module file",
    "ready",
    "inserted",
    "its load",
    "complete",
    "load",
    "unload",
    "text",
  ]);
});

test("only JavaScript runs, however its type is spelt", () => {
  const page = `<SCRIPT LANGUAGE="JavaScript1.2"><!--\n${say(1)}\n//--></SCRIPT>
    <script type=" Text/JavaScript ">${say(2)}</script><script type="">${say(3)}</script>
    <script type="application/javascript;version=1.8">${say(4)}</script>
    <script language=VBScript>no</script><script nomodule>no</script>
    <template><script>no</script></template><script id=k type=x-kernel>a<b && c</script>
    <div id=box></div><script>box.innerHTML = "<script>no<\\/script>";
      document.body.appendChild(document.currentScript.cloneNode(true));
      console.log(k.text, k.firstChild.nodeValue, k.src === "")</script>`;
  assert.deepEqual(linesOf(page), ["1", "2", "3", "4", "a<b && c a<b && c true"]);
});

test("an error shows the page's own line, and the page goes on", () => {
  const page = `<p>one\r\n<p>two <script>var a;\r\n  missing();</script><script>null.x</script>\r\n<p id=b\r\n onclick="a &amp;&amp; 1;\r\n  lost()">three`;
  const { status, stdout, stderr } = runPage(page, { args: ["--click", "#b"] });
  assert.equal(status, 1);
  assert.equal(stdout, "one\ntwo\nthree\n");
  assert.match(stderr, /index\.html:3:3\b[^]*missing\(\);<\/script>/);
  assert.match(stderr, /index\.html:3:35\b/);
  assert.match(stderr, /index\.html:6:3\b[^]*lost\(\)">three/);
});

test("window.onerror sees errors, and can deal with them", () => {
  const page = `<script>onerror = (text, file, line, column, error) => {
    console.log(line, error.message); return true; }</script>\n<script>throw Error("x")</script>`;
  assert.deepEqual(linesOf(page), ["3 x"]);
});

test("scripts that cannot be read are named, and fire error", () => {
  const { status, stdout, stderr } = runPage(
    `<script src=gone.js onerror='${say("error")}'></script><script src="//cdn.example/it's.js"></script>`,
  );
  assert.deepEqual([status, stdout], [0, "error\n"]);
  assert.match(stderr, /gone\.js.*no such file/i);
  assert.ok(stderr.includes(`--map 'http://cdn.example/it'\\''s.js=FILE'`), stderr);
});

test("document.write parses in place, and a written file waits for its writer", () => {
  const page = `a<script>
      document.write("b&amp;<i id=x>c</i>"); console.log(x.textContent);
      document.write("<script>document.write('d')<\\/script>e<", "b>f</b>");
      document.write("<script src=w.js><\\/script>h"); document.writeln("i"); ${say("writer")};
    </script>j`;
  const files = { "w.js": `${say("written")}; document.write("g")` };
  assert.deepEqual(linesOf(page, { files }), ["c", "writer", "written", "ab&cdefghi j"]);
});

test("document.write after the load starts a new document, but not from a late file", () => {
  assert.deepEqual(linesOf(`<body onload="document.write('<p>new'); document.write('er')">old`), [
    "newer",
  ]);
  const late = runPage("<script defer src=w.js></script>old", {
    files: { "w.js": "document.write('new')" },
  });
  assert.equal(late.stdout, "old\n");
  assert.match(late.stderr, /ignored document\.write/);
});

test("scripts take the page's encoding unless they have their own", () => {
  const files = {
    "a.js": Buffer.from(say("\xe6"), "latin1"),
    "b.js": say("é"),
    "c.js": `\ufeff${say("ü")}`,
  };
  const page = `<meta charset=windows-1251><script src=a.js></script>
    <script src=b.js charset=utf-8></script><script src=c.js></script>\xff`;
  assert.deepEqual(linesOf(Buffer.from(page, "latin1"), { files }), ["ж", "é", "ü", "я"]);
  assert.deepEqual(linesOf(Buffer.from("\ufeff<p>é", "utf16le")), ["é"]);
});

test("handlers may be declared, and timers may be strings", () => {
  assert.deepEqual(linesOf(`<script>function onload() { setTimeout("console.log(7)") }</script>`), [
    "7",
  ]);
  assert.deepEqual(linesOf(`<script>var onload = function () { ${say(8)} }</script>`), ["8"]);
  assert.deepEqual(
    linesOf(`<script>function onload() { ${say(9)} }</script><body onload="onload()">`),
    ["9"],
  );
});

test("a page may take the browser's names for its own", () => {
  const page = `<script>var Node = 1, name = [2], top = 3, Event, DOMException, Element = 0, location = 4;
    function Map() {} function Set() {} function Proxy() {} var Symbol = 0, URL = 0, Text = 0;
    Array.prototype.each = Array.from = function () {}; Object.prototype.extra = function () {};
    </script><form><input name=n value=5></form><p id=p onclick="this.innerHTML =
    '<b>' + [Node, name[0], top, window.location, location.protocol, document.forms[0].n.value, p.style.color]">x`;
  assert.deepEqual(linesOf(page, { args: ["--click", "p"] }), ["1,2,3,4,file:,5,"]);
});

test("a plain script has an empty document, which loads after it", () => {
  const script = `var top = 5; window.onload = () => document.body.innerHTML += "<p>loaded";
    document.write("written"); console.log(top, document.documentElement.outerHTML)`;
  assert.deepEqual(run(["-e", script]), {
    status: 0,
    stdout: "5 <html><head></head><body>written</body></html>\nwritten\nloaded\n",
    stderr: "",
  });
  assert.equal(
    run(["-e", `addEventListener("load", () => ${say(1)}); ${say(0)}`]).stdout,
    "0\n1\n",
  );
  assert.equal(run(["-e", "var n = 3", "--do", "console.log(n)"]).stdout, "3\n");
});

test("a plain script stops at its first error", () => {
  const { status, stdout } = run([
    "-e",
    `addEventListener("load", () => lost()); onload = () => ${say(1)}`,
  ]);
  assert.deepEqual([status, stdout], [1, ""]);
});
