export function pageGlobal(name: string): unknown {
  throw new Error(name);
}
export function openPage(path: string, bytes: Uint8Array): void {
  throw new Error(path + bytes.length);
}
export function queueStep(kind: string, argument: string): void {
  throw new Error(kind + argument);
}
export function closePage(): void {}
