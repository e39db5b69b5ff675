// A video element plays nothing, and says so when a page counts on it.

import { Element } from "domino";
import { DOMException } from "./dom-exception";

const OUT_OF_SCOPE = "video is out of scope: a <video> plays nothing here, and has no picture";

const isVideo = (value: unknown): boolean => value instanceof Element && value.localName === "video";

/** Throws if the source is a video. */
export function refuseVideo(source: unknown): void {
  if (!isVideo(source)) return;
  native.note(OUT_OF_SCOPE);
  throw new DOMException(OUT_OF_SCOPE, "NotSupportedError");
}
