import js from "@eslint/js";
import typescript from "typescript-eslint";

/** @type {(names: string) => Record<string, "readonly">} */
const readOnly = (names) =>
  Object.fromEntries(names.split(/\s+/).map((name) => [name, "readonly"]));

const HOST_GLOBALS = readOnly(`window self document alert console performance fetch URL TextEncoder
  TextDecoder setTimeout setInterval clearTimeout clearInterval queueMicrotask WebAssembly
  XMLHttpRequest DOMException webcl WebCL WebCLException WebCLPlatform WebCLDevice WebCLContext
  WebCLCommandQueue WebCLMemoryObject WebCLBuffer WebCLImage WebCLSampler WebCLProgram WebCLKernel
  WebCLEvent WebCLUserEvent`);
const NODE_GLOBALS = readOnly("process console Buffer URL setTimeout clearTimeout");

export default typescript.config(
  { ignores: ["build/", "build-*/", "dist/", ".*/"] },
  js.configs.recommended,
  {
    files: ["js/**/*.ts", "types/**/*.ts", "bindings/node/**/*.ts", "bindings/node/types/*"],
    extends: [typescript.configs.strict],
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
    },
  },
  {
    // Only `var` declares a member of `window`, and an import would make these files modules.
    files: ["types/**/*.ts", "bindings/node/types/*"],
    rules: { "no-var": "off", "@typescript-eslint/triple-slash-reference": "off" },
  },
  { files: ["demos/*.js", "tests/bench/*.js"], languageOptions: { sourceType: "script" } },
  { files: ["demos/**", "tests/**"], languageOptions: { globals: HOST_GLOBALS } },
  {
    files: [
      "js/build/**",
      "scripts/**",
      "tests/cli/**",
      "bindings/node/*.mjs",
      "tests/node/**",
      "tests/from-source/**",
    ],
    languageOptions: { globals: NODE_GLOBALS },
  },
);
