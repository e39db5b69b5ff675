// Far above what pages use. Past them, time or memory would no longer grow in step with the input.

export const MAX_ELEMENTS = 500_000;
/** Unclosed tags. As in browsers, the parser stops nesting them at a depth of 512. */
export const MAX_OPEN_ELEMENTS = 10_000;
export const MAX_DEPTH = 2_000;
/** Scripts that write or insert a script, which does the same, and so on. */
export const MAX_SCRIPT_NESTING = 64;
/** In the keys and values of localStorage, and again of sessionStorage. */
export const MAX_STORED_CHARACTERS = 5 << 20;
