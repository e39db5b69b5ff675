import { HTMLCanvasElement } from "domino";
import { DOMException } from "./dom-exception";
import { extend } from "./members";

function refuse(method: string): never {
  const message = `canvas.${method}: this version of webcl-host draws no pictures`;
  // Pages often catch the exception, and go on to blame the browser.
  native.note(message);
  throw new DOMException(message, "NotSupportedError");
}

extend(HTMLCanvasElement.prototype, {
  getContext: () => refuse("getContext"),
  toBlob: () => refuse("toBlob"),
  toDataURL: () => refuse("toDataURL"),
});
