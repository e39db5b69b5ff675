/** Globals that load the page bundle when a script first reads them, or sets an `on` handler. */
export const PAGE_GLOBALS: readonly string[] = (
  "document location navigator parent top innerWidth innerHeight getComputedStyle confirm prompt " +
  "screen history localStorage sessionStorage postMessage " +
  "addEventListener removeEventListener dispatchEvent onload onunload onerror XMLHttpRequest " +
  "EventTarget Event CustomEvent Node Element HTMLElement Option " +
  "MouseEvent KeyboardEvent WheelEvent onkeydown onkeyup onkeypress onmousedown onmousemove onmouseup"
).split(" ");
