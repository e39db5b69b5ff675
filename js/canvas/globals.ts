/** Runs at every start. */
export function defineCanvasGlobals(): void {}
