// Joins the job, if the script may.

import { countOf } from "../compute/checks";

if (!native.allowMpi) {
  throw new Error(
    "cannot import webcl/mpi, which reaches the network: run with --allow-mpi " +
      "(in an application, set the option allowMpi)",
  );
}

// V8 reads the members of a copy faster than those of a bare object.
export const job = { ...native.bindings("mpi") };

/** By ticket. */
const resolvers: (((answer: never) => void) | undefined)[] = [];

job.setListener((ticket, answer) => {
  resolvers[ticket]?.(answer as never);
  resolvers[ticket] = undefined;
});

/** Gives the problem, if there is one. An error made after an `await` has the script's stack. */
export function outcomeOf<Value>(ticket: Ticket<Value>): Promise<Value | string> {
  return new Promise((resolve) => (resolvers[ticket] = resolve));
}

export function rankOf(what: string, value: unknown): number {
  return countOf(what, value, job.size - 1);
}

export function requireSuccess<Value>(caller: string, answer: Value | string): Value {
  if (typeof answer === "string") throw new Error(`${caller}: ${answer}`);
  return answer;
}
