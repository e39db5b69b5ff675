export class ShaderRefusal {
  constructor(readonly log: string) {}
}

/** Fails the compilation, naming the line of that offset in the code. */
export function refuse(code: string, at: number, reason: string): never {
  throw new ShaderRefusal(`0:${code.slice(0, at).split("\n").length}: error: ${reason}\n`);
}
