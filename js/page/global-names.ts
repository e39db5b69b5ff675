/** Globals that load the page bundle when a script first reads them. */
export const PAGE_GLOBALS: readonly string[] = ["document"];
