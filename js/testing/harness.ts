// Runs the tests of "webcl/test" one after another, and takes the results of Khronos-style pages.

import { defineGlobal, defineLazyGlobal } from "../runtime/globals";

export interface TestContext {
  skip(reason: string): never;
}

interface Test {
  name: string;
  body: (context: TestContext) => unknown;
}

class Skipped {
  constructor(readonly reason: string) {}
}

const waiting: Test[] = [];
/** Tests before this index have ended. */
let next = 0;
let running = false;
let assertions = 0;

export function countAssertion(): void {
  assertions++;
}

function describe(error: unknown): string {
  if (!(error instanceof Error)) return `threw ${native.load("inspect").inspect(error)}`;
  const frames = (error.stack ?? "").split("\n").filter((line) => /^ +at (?!.*webcl:)/.test(line));
  return [`${error.name}: ${error.message}`, ...frames].join("\n");
}

function report(status: "pass" | "fail" | "skip", name: string, detail = ""): void {
  if (native.reportCheck !== undefined) return native.reportCheck(status, name, detail);
  const note = status === "skip" ? ` (${detail})` : "";
  native.writeOutput(`${status.toUpperCase()} ${name}${note}\n`);
  if (status === "fail") native.failRun(`${name}: ${detail}`);
}

async function runTest({ name, body }: Test): Promise<void> {
  const assertionsBefore = assertions;
  const skip = (reason: unknown = "skipped"): never => {
    throw new Skipped(String(reason));
  };
  try {
    await body({ skip });
  } catch (error) {
    if (error instanceof Skipped) return report("skip", name, error.reason);
    return report("fail", name, describe(error));
  }
  if (assertions === assertionsBefore) report("fail", name, "the test asserted nothing");
  else report("pass", name);
}

async function runWaiting(): Promise<void> {
  for (let test; (test = waiting[next]) !== undefined; next++) await runTest(test);
  running = false;
}

export function addTest(test: Test): void {
  waiting.push(test);
  if (running) return;
  running = true;
  native.surviveErrors();
  native.queueTask(() => void runWaiting());
}

/** Called when the run ends, whether nothing is pending or it was cut short. */
export function failUnfinished(): void {
  waiting.splice(next).forEach(({ name }, index) => {
    report("fail", name, index === 0 ? "the test never finished" : "the test never began");
  });
  if (next > 0) native.reportCheck?.("done", "", "");
}

/** The globals of `webcl-host test`: QUnit, and what the Khronos pages look for around them. */
export function serveKhronosPages(): void {
  defineLazyGlobal("QUnit", () => native.load("qunit").QUnit);
  defineGlobal("webclTestHarness", {
    reportResults(_page: unknown, passed: unknown, message: unknown): void {
      report(passed ? "pass" : "fail", String(message));
    },
    getPage: (): undefined => undefined,
    notifyFinished: (): void => native.reportCheck?.("done", "", ""),
  });
  // The host lists the chosen device first, and its platform.
  const choices = {
    isStrict: (): boolean => true,
    getwebCLPlatformIndex: (): number => 0,
    getwebCLDevicesIndex: (): number[] => [0],
  };
  defineGlobal("CLGlobalVariables", { getInstance: () => choices });
}
