// Turns a WebGL shader into one for the driver, keeping the numbers of its lines.

import { GL } from "./constants";
import type { ExtensionName } from "./extension-names";
import type { State } from "./state";

export const LONGEST_NAME = 256;
// A driver's compiler recurses, on our stack.
const LONGEST_SOURCE = 1 << 20;
const DEEPEST_NESTING = 256;
const MOST_OPERATORS = 4096;

/** The extensions of the shading language, by the WebGL extensions that bring them. */
const EXTENSIONS = new Map<string, ExtensionName>([
  ["GL_OES_standard_derivatives", "OES_standard_derivatives"],
  ["GL_EXT_frag_depth", "EXT_frag_depth"],
  ["GL_EXT_shader_texture_lod", "EXT_shader_texture_lod"],
  ["GL_EXT_draw_buffers", "WEBGL_draw_buffers"],
]);

export class ShaderRefusal {
  constructor(readonly log: string) {}
}

function refuse(code: string, at: number, reason: string): never {
  throw new ShaderRefusal(`0:${code.slice(0, at).split("\n").length}: error: ${reason}\n`);
}

export function isReserved(name: string): boolean {
  return name.startsWith("webgl_") || name.startsWith("_webgl_");
}

/** A comment can hold any character. Elsewhere an odd one becomes "$", which the driver refuses. */
function withoutComments(source: string): string {
  return source
    .replace(/^\ufeff/, "")
    .replace(/\r\n?/g, "\n")
    .replace(/\/\/[^\n]*|\/\*[^]*?(\*\/|$)/g, (comment, end: string | undefined) =>
      end === "" ? "/*" : ` ${comment.replace(/[^\n]+/g, "")}`,
    )
    .replace(/[^\t-\r -~]/g, "$");
}

function requireShallow(code: string): void {
  let depth = 0;
  let operators = 0;
  for (const { 0: sign, index } of code.matchAll(/[-+*/<>=!&|^?.,;(){}[\]]/g)) {
    depth += "({[".includes(sign) ? 1 : ")}]".includes(sign) && depth > 0 ? -1 : 0;
    operators = sign === ";" ? 0 : operators + 1;
    if (depth > DEEPEST_NESTING)
      refuse(code, index, `brackets nest deeper than ${DEEPEST_NESTING}`);
    if (operators > MOST_OPERATORS) {
      refuse(code, index, `a statement has more than ${MOST_OPERATORS} operators and brackets`);
    }
  }
}

/** Mesa computes in 16 bits with the built-in variables that are mediump, so these get stand-ins. */
function withPreciseBuiltIns(code: string): [before: string, code: string, after: string] {
  const standIns: Record<string, string> = {
    gl_FragCoord: "webgl_precise(gl_FragCoord)",
    gl_FragColor: "webgl_gl_FragColor",
    main: "webgl_main",
  };
  const setsColor = /\bgl_FragColor\b/.test(code) && !/\b(gl_FragData|invariant)\b/.test(code);
  const names = setsColor
    ? /\b(gl_FragCoord|gl_FragColor|main)\b/g
    : /\bgl_FragCoord\b(?<!\binvariant\s[\w\s,]{0,64})/g;
  return [
    "highp vec4 webgl_precise(highp vec4 v) { return v; } highp vec4 webgl_gl_FragColor = vec4(0);",
    code.replace(names, (name) => standIns[name] ?? name),
    setsColor ? "void main() { webgl_main(); gl_FragColor = webgl_gl_FragColor; }" : "",
  ];
}

/** Gives the names in a driver's log as the script wrote them. */
export function translateLog(log: string): string {
  return log.replace(/\bwebgl_(?=gl_|GL_|main)/g, "");
}

/** Throws a ShaderRefusal. */
export function translateShader(gl: State, type: number, source: string): string {
  if (source.length > LONGEST_SOURCE) {
    refuse("", 0, `the source has ${source.length} characters; the limit is ${LONGEST_SOURCE}`);
  }
  const isAllowed = (name: string): boolean => {
    const extension = EXTENSIONS.get(name);
    return extension !== undefined && gl.allows(extension);
  };
  let code = withoutComments(source).replace(/^(\s*)#[ \t]*version[ \t]+100\b/, "$1");
  requireShallow(code);

  // Browsers take #extension anywhere, and drivers only at the top.
  const enabled = new Set<string>();
  code = code.replace(
    /^[ \t]*#[ \t]*extension[ \t]+(\w+)[ \t]*:[ \t]*(require|enable|warn|disable)[ \t]*$/gm,
    (_, name: string, behavior: string) => {
      if (behavior === "disable") enabled.delete(name);
      else if (isAllowed(name)) enabled.add(name);
      else if (behavior === "require") return `#error the extension ${name} is not enabled`;
      return "";
    },
  );

  code = code.replace(
    /(#error.*)|\b[A-Za-z_]\w*/g,
    (word, message: unknown, at: number, all: string) => {
      if (message !== undefined) return word;
      if (word.length > LONGEST_NAME) refuse(all, at, `a name is longer than ${LONGEST_NAME}`);
      if (isReserved(word)) refuse(all, at, `${word} has a reserved prefix`);
      // Pages were written on desktop drivers, where every precision is the highest.
      if (word === "mediump" || word === "lowp") return "highp";
      if (word === "gl_MaxDrawBuffers" && !gl.extensions.has("WEBGL_draw_buffers")) return "1";
      // Hides the macros of the driver's other extensions.
      const hidden = /^GL_[A-Z]+_[a-z]/.test(word) && !isAllowed(word);
      return hidden ? `webgl_${word}` : word;
    },
  );

  const types = ["int", "sampler2D", "samplerCube"];
  if (type === GL.FRAGMENT_SHADER && !native.strict) types.push("float");
  const [before, body, after] =
    type === GL.FRAGMENT_SHADER ? withPreciseBuiltIns(code) : ["", code];
  return [
    "#version 100",
    ...[...enabled].map((name) => `#extension ${name} : enable`),
    types.map((name) => `precision highp ${name};`).join(" "),
    before,
    "#line 1",
    body,
    after,
    "",
  ].join("\n");
}
