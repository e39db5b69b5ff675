// The options of webcl-host's command line, which under Node are environment variables.

import { dirname, resolve } from "node:path";

function flag(name: string): boolean {
  const value = process.env[name] ?? "";
  if (value === "" || value === "0" || value === "1") return value === "1";
  throw new RangeError(`${name} must be 1 or 0, not "${value}"`);
}

export const settings = {
  device: process.env.WEBCL_DEVICE ?? "",
  buildOptions: process.env.WEBCL_BUILD_OPTIONS ?? "",
  programFolder: resolve(dirname(process.argv[1] ?? "")),
  strict: flag("WEBCL_STRICT"),
  trusted: flag("WEBCL_TRUSTED"),
  reportBounds: flag("WEBCL_REPORT_BOUNDS"),
  noTune: flag("WEBCL_NO_TUNE"),
  oldTypedArrays: flag("WEBCL_OLD_TYPED_ARRAYS"),
};
