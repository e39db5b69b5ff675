// The global QUnit of `webcl-host test`. Each of its tests is one check of the run.

import QUnit from "qunit";

export { QUnit };

interface Failure {
  message?: string;
  actual?: unknown;
  expected?: unknown;
  stack?: string;
}

interface TestEnd {
  fullName: string[];
  status: "passed" | "failed" | "skipped" | "todo";
  errors: Failure[];
}

/** QUnit's own declarations lack these. */
const events = QUnit as unknown as {
  on(name: "testEnd", listener: (test: TestEnd) => void): void;
  on(name: "error", listener: (error: unknown) => void): void;
  on(name: "runEnd", listener: () => void): void;
};

/** As the plug-in qunit-assert-close has it, whose users also call it on `QUnit.assert`. */
function close(
  this: Assert,
  actual: number,
  expected: number,
  most: number,
  message?: string,
): void {
  this.pushResult({
    result: actual === expected || Math.abs(actual - expected) <= most,
    actual,
    expected,
    message: message ?? `${actual} should be within ${most} of ${expected}`,
  });
}
Object.assign(QUnit.assert, { close });

function describe({ message, actual, expected, stack = "" }: Failure): string {
  const isComparison = expected !== undefined;
  const values = `got ${QUnit.dump.parse(actual)}, not ${QUnit.dump.parse(expected)}`;
  const frames = stack.split("\n").filter((line) => /^ +at (?!.*webcl:)/.test(line));
  return [[message, isComparison && values].filter(Boolean).join(": "), ...frames].join("\n");
}

events.on("testEnd", ({ fullName, status, errors }) => {
  const name = fullName.filter(Boolean).join(" > ");
  if (status === "passed") native.reportCheck?.("pass", name, "");
  else if (status === "failed") native.reportCheck?.("fail", name, errors.map(describe).join("\n"));
  else native.reportCheck?.("skip", name, status);
});
events.on("error", (error) => native.reportCheck?.("fail", "QUnit", String(error)));
events.on("runEnd", () => native.reportCheck?.("done", "", ""));

function startUnlessTold(): void {
  if (QUnit.config.autostart) QUnit.start();
}

// The tests are all declared when the script has run, or the page has loaded.
const page = native.isLoaded("page")
  ? (native.global as {
      document: { readyState: string };
      addEventListener(name: string, listener: () => void): void;
    })
  : undefined;
native.surviveErrors();
if (page && page.document.readyState !== "complete") page.addEventListener("load", startUnlessTold);
else native.queueTask(startUnlessTold);
