// Waiting for the device to answer the page.

const waiting: (() => void)[] = [];

/** Runs the task after the next callback of WebCL, or soon if none is owed. */
export function afterAnswer(task: () => void): void {
  waiting.push(task);
  if (!native.isOwedWork()) noteAnswer();
}

export function noteAnswer(): void {
  for (let task; (task = waiting.shift());) native.setTimer(task, 0);
}
