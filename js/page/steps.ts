// Takes the command line's steps, one after another, once the page has loaded.

import { printable, shellQuoted } from "../runtime/quoting";
import { afterLoad } from "./lifecycle";
import { clickOn, Refusal, setField } from "./user-actions";

/** Enough for a short chain of requests and zero timers. An animation's chain has no end. */
const TURNS_BETWEEN_STEPS = 8;

const ACTIONS = new Map<string, (argument: string) => void>([
  ["click", clickOn],
  ["set", setField],
  ["do", (text) => native.runScript({ text, name: "[--do]" })],
]);

const steps: { kind: string; argument: string }[] = [];
let isTakingSteps = false;
let refused = false;

export const wasStepRefused = (): boolean => refused;

function afterTurns(turns: number, task: () => void): void {
  native.setTimer(turns > 1 ? () => afterTurns(turns - 1, task) : task, 0);
}

function takeNextStep(): void {
  const step = steps.shift();
  isTakingSteps = step !== undefined;
  if (step === undefined) return;
  if (step.kind === "wait") return void native.setTimer(settleAndGoOn, Number(step.argument));
  try {
    ACTIONS.get(step.kind)?.(step.argument);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    refused = true;
    native.note(printable(`--${step.kind} ${shellQuoted(step.argument)}: ${error.message}`));
    native.exit(2);
  } finally {
    settleAndGoOn();
  }
}

function settleAndGoOn(): void {
  afterTurns(TURNS_BETWEEN_STEPS, takeNextStep);
}

export function addStep(kind: string, argument: string): void {
  if (kind !== "wait" && !ACTIONS.has(kind)) throw new TypeError(`there is no step "${kind}"`);
  steps.push({ kind, argument });
  if (!isTakingSteps) afterLoad(settleAndGoOn);
  isTakingSteps = true;
}
