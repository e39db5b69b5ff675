// Takes the command line's steps, one after another, once the page has loaded.

import { printable, shellQuoted } from "../runtime/quoting";
import { drag } from "./drag";
import { afterLoad } from "./lifecycle";
import { clickOn, Refusal, setField } from "./user-actions";

/** Enough for a short chain of requests, zero timers and callbacks. An animation's has no end. */
const TURNS_BETWEEN_STEPS = 8;

const { afterAnswer, clock, holdFrames, paceFrames, postponeEnd } = native.load("animation");

const steps: { kind: string; argument: string }[] = [];
let isTakingSteps = false;
let refused = false;

/** No frame is counted during these, and none that was requested begins. */
const INSTANT_ACTIONS = new Map<string, (argument: string) => void>([
  ["click", clickOn],
  ["set", setField],
  ["do", (text) => native.runScript({ text, name: "[--do]" })],
]);

const LASTING_ACTIONS = new Map<string, (argument: string, done: () => void) => void>([
  ["wait", (milliseconds, done) => clock.setTimer(done, Number(milliseconds))],
  ["drag", (way, done) => drag(way, steps.filter(({ kind }) => kind === "drag").length + 1, done)],
]);

let releaseFrames = (): void => {};
let allowEnd = (): void => {};

export const wasStepRefused = (): boolean => refused;

function afterTurns(turns: number, task: () => void): void {
  const next = turns > 1 ? () => afterTurns(turns - 1, task) : task;
  // A user would wait for the result of one step before taking another, however slow the device.
  if (steps.length > 0) afterAnswer(next);
  else native.setTimer(next, 0);
}

function take(kind: string, argument: string): void {
  const lasting = LASTING_ACTIONS.get(kind);
  if (lasting === undefined) {
    try {
      return INSTANT_ACTIONS.get(kind)?.(argument);
    } finally {
      settleAndGoOn();
    }
  }
  releaseFrames();
  const hurry = paceFrames();
  lasting(argument, () => {
    hurry();
    releaseFrames = holdFrames();
    settleAndGoOn();
  });
}

function takeNextStep(): void {
  const step = steps.shift();
  isTakingSteps = step !== undefined;
  if (step === undefined) {
    releaseFrames();
    return allowEnd();
  }
  try {
    take(step.kind, step.argument);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    refused = true;
    native.note(printable(`--${step.kind} ${shellQuoted(step.argument)}: ${error.message}`));
    native.exit(2);
  }
}

function settleAndGoOn(): void {
  afterTurns(TURNS_BETWEEN_STEPS, takeNextStep);
}

export function addStep(kind: string, argument: string): void {
  if (!INSTANT_ACTIONS.has(kind) && !LASTING_ACTIONS.has(kind)) {
    throw new TypeError(`there is no step "${kind}"`);
  }
  steps.push({ kind, argument });
  if (isTakingSteps) return;
  isTakingSteps = true;
  [releaseFrames, allowEnd] = [holdFrames(), postponeEnd()];
  afterLoad(settleAndGoOn);
}
