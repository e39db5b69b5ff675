/** Runs at every start. */
export function defineDialectGlobals(): void {}
