// postMessage to the page's own window, which pages use as a timer with no least delay.

import { window } from "./document";
import { fire } from "./events";

const { clock } = native.load("animation");

/** As a timer, so that --frames ends an animation that runs on messages. */
export function postMessage(data: unknown): void {
  clock.setTimer(() => {
    clock.timersRun++;
    fire(window, "message", true, { data, source: window, origin: "file://", ports: [] });
  }, 0);
}
