// A video element plays nothing, and says so when a page counts on it.

import { HTMLVideoElement } from "domino";
import { markAsPictures } from "./canvas";
import { DOMException } from "./dom-exception";
import { extend } from "./members";
import { observe } from "./mutations";

const OUT_OF_SCOPE = "video is out of scope: a <video> plays nothing here, and has no picture";

const apologize = (): void => native.note(OUT_OF_SCOPE);

/** Throws if the source is a video. */
export function refuseVideo(source: unknown): void {
  if (!(source instanceof HTMLVideoElement)) return;
  apologize();
  throw new DOMException(OUT_OF_SCOPE, "NotSupportedError");
}

observe({
  attribute(element, name): void {
    if (name === "src" && element instanceof HTMLVideoElement) apologize();
  },
  connected(element): void {
    if (element.localName === "source" && element.parentNode instanceof HTMLVideoElement)
      apologize();
  },
});

markAsPictures(HTMLVideoElement.prototype);

extend(HTMLVideoElement.prototype, {
  ...{ HAVE_NOTHING: 0, HAVE_METADATA: 1, HAVE_CURRENT_DATA: 2, HAVE_FUTURE_DATA: 3 },
  ...{ HAVE_ENOUGH_DATA: 4, readyState: 0, videoWidth: 0, videoHeight: 0 },
  ...{ currentTime: 0, duration: NaN, paused: true, ended: false },
  canPlayType(): string {
    apologize();
    return "";
  },
  load: apologize,
  pause(): void {},
  /** It never starts. A rejection would fail the many pages that ignore the result. */
  play(): Promise<never> {
    apologize();
    return new Promise(() => {});
  },
});
