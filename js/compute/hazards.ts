// Orders the commands of an out-of-order queue by the memory that they use.

import { webcl } from "./host";

const FEW_READERS = 32;

export const statusOf = (event: WebCLEvent): number =>
  event.getInfo(webcl.EVENT_COMMAND_EXECUTION_STATUS);

/** The commands that the next use of one buffer or image may have to follow. */
export class History {
  /** Whether a script's own command, which may stall or fail, is among their causes. */
  foreign = false;
  #writer: WebCLEvent | undefined;
  #readers: WebCLEvent[] = [];
  #pruneAt = FEW_READERS;

  addWaitsTo(waits: Set<WebCLEvent>, writes: boolean): void {
    if (this.#writer) waits.add(this.#writer);
    if (!writes) return;
    // A reader that failed has spoilt nothing here.
    if (this.foreign) this.#dropEndedReaders();
    for (const reader of this.#readers) waits.add(reader);
  }

  noteRead(event: WebCLEvent): void {
    if (this.#readers.length >= this.#pruneAt) this.#dropEndedReaders();
    this.#readers.push(event);
  }

  noteWrite(event: WebCLEvent): void {
    this.#writer = event;
    this.#readers = [];
  }

  #dropEndedReaders(): void {
    this.#readers = this.#readers.filter((reader) => statusOf(reader) > webcl.COMPLETE);
    this.#pruneAt = Math.max(FEW_READERS, 2 * this.#readers.length);
  }
}

export interface Uses {
  reads?: readonly History[];
  writes?: readonly History[];
}

export function waitListFor({ reads = [], writes = [] }: Uses): WebCLEvent[] {
  const waits = new Set<WebCLEvent>();
  for (const history of reads) history.addWaitsTo(waits, false);
  for (const history of writes) history.addWaitsTo(waits, true);
  return [...waits];
}

export function noteCommand({ reads = [], writes = [] }: Uses, event: WebCLEvent): void {
  const all = [...reads, ...writes];
  if (all.some(({ foreign }) => foreign)) for (const history of all) history.foreign = true;
  for (const history of reads) history.noteRead(event);
  for (const history of writes) history.noteWrite(event);
}
