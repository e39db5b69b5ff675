// Turns a WebGL shader into one for the driver, keeping the numbers of its lines.

import { GL } from "./constants";
import type { ExtensionName } from "./extension-names";
import { requireWithinLimits } from "./shader-limits";
import { refuse } from "./shader-refusal";
import type { State } from "./state";

export const LONGEST_NAME = 256;
const LONGEST_SOURCE = 1 << 20;

/** The extensions of the shading language, by the WebGL extensions that bring them. */
const EXTENSIONS = new Map<string, ExtensionName>([
  ["GL_OES_standard_derivatives", "OES_standard_derivatives"],
  ["GL_EXT_frag_depth", "EXT_frag_depth"],
  ["GL_EXT_shader_texture_lod", "EXT_shader_texture_lod"],
  ["GL_EXT_draw_buffers", "WEBGL_draw_buffers"],
]);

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
  /** Undefined unless the shader may use that extension. */
  const driversName = (name: string): string | undefined => {
    const extension = EXTENSIONS.get(name);
    return extension && gl.allows(extension) ? gl.supported.get(extension) : undefined;
  };
  let code = withoutComments(source).replace(/^(\s*)#[ \t]*version[ \t]+100\b/, "$1");
  requireWithinLimits(code);

  // Browsers take #extension anywhere, and drivers only at the top.
  const enabled = new Set<string>();
  code = code.replace(
    /^[ \t]*#[ \t]*extension[ \t]+(\w+)[ \t]*:[ \t]*(require|enable|warn|disable)[ \t]*$/gm,
    (_, name: string, behavior: string) => {
      const known = driversName(name);
      if (known !== undefined) enabled[behavior === "disable" ? "delete" : "add"](known);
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
      return /^GL_[A-Z]+_[a-z]/.test(word) ? (driversName(word) ?? `webgl_${word}`) : word;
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
