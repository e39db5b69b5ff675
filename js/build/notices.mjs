// The licences of the npm libraries in the bundles, which every package of ours must carry.

import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

/** @param {string} folder @returns {string} */
function noticeOf(folder) {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const texts = readdirSync(folder)
    .filter((file) => /^(licen[cs]e|copying|notice)/i.test(file))
    .map((file) => readFileSync(join(folder, file), "utf8").trim());
  return [`==== ${name} ${version} (${license}) ====`, ...texts].join("\n\n") + "\n";
}

/** @param {Iterable<string>} inputs The bundled files, from js/. @param {string} path */
export function writeNotices(inputs, path) {
  const sources = fileURLToPath(new URL("..", import.meta.url));
  const folders = [...inputs].flatMap(
    (input) => /^(?:[\w-]+:)?(.*node_modules\/(?:@[^/]+\/)?[^/]+)/.exec(input)?.[1] ?? [],
  );
  const notices = [...new Set(folders)].map((folder) => noticeOf(resolve(sources, folder)));
  writeFileSync(path, [...new Set(notices)].sort().join("\n"));
}
