// The default mode must keep every rule of WebCL 1.0 that it does not waive by name. These files
// leave out their strict tests when they are run from here.

import { lenientTest, strict } from "./support/checks.mjs";

if (strict) lenientTest("WebCL 1.0 in the default mode");
else {
  for (const subject of [
    "devices",
    "contexts",
    "buffers",
    "transfers",
    "commands",
    "launches",
    "events",
    "lifetimes",
  ]) {
    await import(`./webcl-${subject}.mjs`);
  }
}
