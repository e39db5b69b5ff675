import assert from "node:assert/strict";
import { test } from "node:test";
import { assertValues, linesOf, runPage } from "./page-support.mjs";

test("events pass the window on the way down and up, despite a listener that throws", () => {
  const { status, stdout, stderr } = runPage(`<div id=d><b id=b></b></div><script>
    var log = [], note = (text) => (event) => log.push(text + event.eventPhase);
    addEventListener("click", note("window"), true); addEventListener("click", note("window"));
    b.addEventListener("click", () => { throw Error("first") });
    b.onclick = note("handler");
    b.addEventListener("click", { handleEvent: note("object") }, { once: true });
    d.addEventListener("click", () => log.push(event.target.id));
    b.click(); d.onclick = (event) => event.stopPropagation(); b.click();
    console.log(log.join(" "))</script>`);
  assert.equal(stdout, "window1 handler2 object2 b window3 window1 handler2 b\n");
  assert.equal(status, 1);
  assert.match(stderr, /Error: first/);
});

test("inline handlers see the element, its form and the document, and none of the DOM's helpers", () => {
  const page = `<script>var index = 1, doc = 2; function modify() { return 3 } function remove() { return 4 }</script>
    <form><input name=n value=N><input type=button value=V id=b
    onclick="console.log(value, n.value, forms.length, index, doc, modify(), remove())"></form>
    <script>b.click(); var copy = b.cloneNode(); copy.value = "W"; b.form.append(copy); copy.click()</script>`;
  assert.deepEqual(linesOf(page), ["V N 1 1 2 3 4", "W N 1 1 2 3 4"]);
});

test("elements are found by name, and lists are live", () => {
  assertValues(
    `<div id=box class=a><p>1<p>2</div><form name=f></form><i id=twin></i><i id=twin></i>`,
    [
      ["[box.id, document.f === f, document.forms.f === f, twin.length]", ["box", true, true, 2]],
      [
        "var all = document.getElementsByTagName('p'), fixed = document.querySelectorAll('p'); all.length",
        2,
      ],
      ["box.appendChild(document.createElement('p')); [all[2].tagName, fixed.length]", ["P", 2]],
      ["box.id = 'crate'; [typeof box, crate.id]", ["undefined", "crate"]],
      ["document.querySelectorAll('i, .a > p:first-child, .none p').length", 3],
      ["document.querySelector('p:nonsense')", "throws SyntaxError"],
      [
        "var first = crate.firstChild; crate.innerHTML = ''; f.appendChild(first); f.innerHTML",
        "<p>1</p>",
      ],
      [
        "var loose = document.createElement('div'), kids = loose.children; kids.length; loose.innerHTML = '<a></a>'; kids.length",
        1,
      ],
      [
        "loose.dataset.someKey = 5; loose.index = 7; [loose.outerHTML, loose.index]",
        ['<div data-some-key="5"><a></a></div>', 7],
      ],
      ["crate = 5; crate", 5],
      [
        "try { f.appendChild(document.body) } catch (e) { [e instanceof DOMException, e.code] }",
        [true, 3],
      ],
      [
        "[f instanceof HTMLElement, window instanceof Window, parent === window, String(f)]",
        [true, true, true, "[object HTMLFormElement]"],
      ],
      ["(function () { 'use strict'; undeclared = 1 })()", "throws ReferenceError"],
    ],
  );
});

test("fields keep their state apart from their defaults", () => {
  const page = `<table><form name=f><tr><td><input name=length value=8><input name=c type=checkbox>
    <input type=radio name=r value=a checked><input type=radio name=r value=b checked>
    <textarea name=t>\nx</textarea><input name=s type=range min=0 max=1 step=0.1 value=0.33></td></tr></form></table>
    <input type=radio name=r id=outside checked><label for=outside id=l></label>`;
  assertValues(page, [
    [
      "f.length.value = 9; [f.length.value, f.length.defaultValue, f.elements.length]",
      ["9", "8", 6],
    ],
    ["[f.r.length, f.r.value, f.r[0].checked, outside.checked]", [2, "b", false, true]],
    ["f.r[0].click(); [f.r.value, f.r[1].checked, outside.checked]", ["a", false, true]],
    ["f.r[1].onclick = () => false; f.r[1].click(); f.r.value", "a"],
    [
      "var seen; f.c.onchange = () => seen = f.c.checked; f.c.click(); [seen, f.c.value]",
      [true, "on"],
    ],
    ["f.c.disabled = true; f.c.click(); f.c.checked", true],
    ["f.t.value += '\\r\\ny'; [f.t.value, f.t.defaultValue, f.s.value]", ["x\ny", "x", "0.3"]],
    ["f.reset(); [f[0].value, f.c.checked, f.t.value, f.r.value]", ["8", false, "x", "b"]],
    ["outside.checked = false; l.click(); outside.checked", true],
  ]);
});

test("selects follow their options", () => {
  assertValues(
    `<select id=s><option disabled>no<option value="">none<optgroup><option> b  c </optgroup></select>`,
    [
      [
        "[s.selectedIndex, s.value, s.length, s[2].value, s.options[2].index, s.type]",
        [1, "", 3, "b c", 2, "select-one"],
      ],
      ["s.value = 'b c'; [s.selectedIndex, s.options[2].selected]", [2, true]],
      ["s.value = 'other'; s.selectedIndex", -1],
      [
        "s.options.length = 0; s.options[0] = new Option('A', 1); s.add(new Option('B', 2, false, true), 0); [s.value, s.textContent]",
        ["2", "BA"],
      ],
      ["s.remove(0); s.value", "1"],
      ["s.innerHTML = '<option>x<option selected>y'; s.value", "y"],
      ["s.multiple = true; s[0].selected = true; s.selectedOptions.length", 2],
    ],
  );
});

test("tables can be built row by row", () => {
  assertValues("<table id=t></table>", [
    [
      "t.insertRow().insertCell().textContent = 2; t.insertRow(0).insertCell(0).textContent = 1; t.innerHTML",
      "<tbody><tr><td>1</td></tr><tr><td>2</td></tr></tbody>",
    ],
    ["t.deleteRow(0); [t.rows.length, t.rows[0].cells[0].innerText]", [1, "2"]],
    ["t.insertRow(5)", "throws IndexSizeError"],
  ]);
});

test("the printed text is what a reader would see", () => {
  const page = `<title>no</title><link rel=stylesheet href=a.css>
    <style>/* { */ .off, a:hover { display: none } #on.off { display: block } @media print { h1 { display: none } }</style>
    <h1> Big   <b>title</b> </h1>a<br>b<br><br>c&nbsp;d<pre>  x\n y</pre>
    <table><tr><td>1 <td><td> 3<tr><th>4</table><textarea>t\n u</textarea>
    <p hidden>no<p style="DISPLAY: none">no<p class=off>no<p class=off id=on>on<p class=linked>no</p>
    <canvas>no</canvas><noscript>no</noscript><select><option>no<option selected>chosen</select><button>Go</button>
    <p style="visibility:hidden">no <i style="visibility:visible">seen</i>`;
  assert.deepEqual(linesOf(page, { files: { "a.css": ".linked{display:none!important}" } }), [
    "Big title",
    "a",
    "b",
    "",
    "c d",
    "  x",
    " y",
    "1\t\t3",
    "4",
    "t",
    " u",
    "on",
    "chosen Go",
    "seen",
  ]);
});

test("innerText and getComputedStyle know the style", () => {
  assertValues(
    "<style>div { color: red }</style><div id=d><p id=p>a  b<p>c<i hidden>no</i></div>",
    [
      ["d.innerText", "a b\n\nc"],
      ["p.innerText = '<\\n>'; p.innerHTML", "&lt;<br>&gt;"],
      [
        "[getComputedStyle(p).color, getComputedStyle(p).getPropertyValue('display')]",
        ["red", "block"],
      ],
    ],
  );
});

test("dialogs are answered, and the run stays on the page", () => {
  const { stdout, stderr } = runPage(`<script>console.log(confirm("sure?"), prompt("size?", 4));
    location.hash = "x"; location = "other.html";
    console.log(location.pathname.split("/").pop(), location.hash, location.search === "")</script>`);
  assert.equal(stdout, "true 4\nindex.html #x true\n");
  assert.match(stderr, /^sure\?\nsize\?\n.*other\.html; the run stays on this page\n$/);
});
