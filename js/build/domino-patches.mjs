// An esbuild plugin that changes domino as it is bundled. Each patch opens a seam or mends a fault;
// the behaviour behind the seams is in js/page/, and their types are in js/page/domino.d.ts.

import { readFileSync } from "node:fs";
import { basename, dirname } from "node:path";
import { fileURLToPath } from "node:url";

/** @typedef {[find: string, replacement: string, occurrences?: number]} Patch */

/** By file. In a replacement, `$&` stands for what was found. @type {Record<string, Patch[]>} */
const PATCHES = {
  "impl.js": [
    [
      "Window: require('./Window')",
      `EventTarget: require('./EventTarget'),
       compileSelector: require('./select').compile,
       parseDeclarations: require('./style_parser').parse`,
    ],
  ],
  "select.js": [
    ["exports.selectors = selectors;", "$& exports.compile = compile;"],
    // Attribute selectors read properties. For `type` that is kept, as it ignores case.
    ["el[key] != null", "key === 'type' && $&"],
    // Combinators would test the document as if it were an element.
    [
      "while (el = el.parentNode) {\n        if (test(el))",
      "while (el = el.parentElement) { if (test(el))",
    ],
    ["if (el = el.parentNode)", "if (el = el.parentElement)"],
    // An unknown pseudo-class would only fail later, when an element is tested.
    [
      "return cap[3]",
      "if (!selectors[decodeid(cap[2])]) throw new SyntaxError('Unknown Selector.'); $&",
    ],
  ],
  "htmlelts.js": [
    [
      "return new impl(doc, localName, prefix);",
      "return new impl(doc, localName, prefix)._expose();",
    ],
    ["submit: { value: utils.nyi },", ""],
  ],
  "defineElement.js": [
    // Its inline handlers do nothing.
    ["addEventHandlers(c, spec.events);", ""],
    // A script may have added to Object.prototype before it first uses the document.
    ["var n in spec.attributes", "var n of Object.keys(spec.attributes)"],
  ],
  "HTMLParser.js": [
    [
      "var doc = new Document(true, address);",
      "var doc = options?.document ?? new Document(true, address);",
    ],
    ["function handleScriptEnd() {", "$& options?.onScriptEnd(stack.top);"],
    [
      "var htmlparser = {",
      `$&
       unparsedLength: function() { return numchars - nextchar; },
       takeUnparsed: function() { var rest = leftovers; leftovers = ""; return rest; },
       flushText: function() { if (textrun.length > 0) flushText(); },`,
    ],
    // A radio button needs its form before it is inserted.
    [
      "return createHTMLElt(doc, name, attrs);",
      `var made = createHTMLElt(doc, name, attrs);
       if (isA(made, formassociatedSet)) made._form = form_element_pointer;
       return made;`,
    ],
    // It would hold back written text until 32 characters had followed an ampersand.
    [
      "if (n < numchars - nextchar) {",
      "if (n < numchars - nextchar || (!needsString && !input_complete && /[^0-9A-Za-z]/.test(chars.substring(nextchar)))) {",
    ],
    ['doc.defaultView.dispatchEvent(new impl.Event("load",{}));', ""],
  ],
  "Document.js": [
    ["if (n._roothook) n._roothook();", "n._connected();"],
    ["function uproot(n) {", "$& if (n.nodeType === Node.ELEMENT_NODE) n._disconnected();"],
    // This list only serves to build the index of ids, and would grow with every node ever added.
    ["n.ownerDocument._nodes[n._nid] =", "if (n.ownerDocument._byId === null) $&", 2],
  ],
  "Element.js": [
    [
      "require('./FilteredElementList')",
      "function(root, filter) { return root._liveDescendants(filter); }",
    ],
    [
      "if (value === oldval) return;",
      "if (value === oldval) return this.ownerElement?._attributeRepeated(this.name, value);",
    ],
    [
      "if (this.ownerElement.rooted)",
      "this.ownerElement._attributeChanged(this.name, oldval ?? null, value); $&",
    ],
    [
      "if (this.rooted) this.ownerDocument.mutateRemoveAttr(attr);",
      "this._attributeChanged(attr.name, attr.value, null); $&",
      2,
    ],
    [
      "if (this._newattrhook) this._newattrhook(attr.name, attr.value);",
      "this._attributeChanged(attr.name, null, attr.value);",
    ],
  ],
  // Removed children stayed linked to each other, and brought their siblings along when reused.
  "ContainerNode.js": [
    ["kid.parentNode = null;", "$& kid._nextSibling = kid._previousSibling = kid;"],
  ],
  // A subclass of Array has no fast splice().
  "NodeList.js": [["require('./NodeList.es6.js')", "require('./NodeList.es5.js')"]],
  // Pages keep their own `index` on elements, and options have one by the standard.
  "Node.js": [
    [" index: { get:", " _position: { get:"],
    ["].index", "]._position", 2],
    ["before.index", "before._position"],
    ["child.index", "child._position"],
  ],
  "ChildNode.js": [["this.index", "this._position"]],
};

const TYPINGS = fileURLToPath(new URL("../page/domino.d.ts", import.meta.url));
const OPEN_MEMBERS = fileURLToPath(new URL("../page/open-members.ts", import.meta.url));

/**
 * @param {string} file
 * @param {string} source
 * @returns {string}
 */
function applyPatches(file, source) {
  for (const [find, replacement, occurrences = 1] of PATCHES[file] ?? []) {
    const found = source.split(find).length - 1;
    if (found !== occurrences) {
      throw new Error(`domino's ${file} has ${found} of "${find}"; the patch needs ${occurrences}`);
    }
    source = source.replaceAll(find, replacement);
  }
  const opened = source.replace(
    /\bObject\.(?=create\(\(?[\w. |]+\)?\.prototype,|defineProperty\(|defineProperties\()/g,
    "openMembers.",
  );
  if (opened === source) return source;
  return `"use strict"; var openMembers = require(${JSON.stringify(OPEN_MEMBERS)}); ${opened}`;
}

/**
 * The module "domino", with the exports that its typings declare. Plain constants are much faster
 * to make and to read than the getters that esbuild gives to each importer of a CommonJS module.
 * @returns {string}
 */
function frontModule() {
  const declared = readFileSync(TYPINGS, "utf8").matchAll(/export (?:class|function) (\w+)/g);
  return `export const everything = require("@mixmark-io/domino/lib/impl.js");
    export const { ${[...declared].map((match) => match[1]).join()} } = everything;`;
}

/** @type {import("esbuild").Plugin} */
export const dominoPatches = {
  name: "domino-patches",
  setup(build) {
    build.onResolve({ filter: /^domino$/ }, ({ path }) => ({ path, namespace: "front" }));
    build.onLoad({ filter: /^domino$/, namespace: "front" }, () => ({
      contents: frontModule(),
      resolveDir: dirname(TYPINGS),
    }));
    const unpatched = new Set(Object.keys(PATCHES));
    build.onLoad({ filter: /domino[\\/]lib[\\/][^\\/]+\.js$/ }, ({ path }) => {
      unpatched.delete(basename(path));
      return { contents: applyPatches(basename(path), readFileSync(path, "utf8")) };
    });
    build.onEnd(() => ({
      errors: [...unpatched].map((file) => ({ text: `domino's ${file} was not there to patch` })),
    }));
  },
};
