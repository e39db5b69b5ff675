// The animation bundle: frames and the page's clocks. It needs no DOM.

import "./pacing";

export {
  afterFrame,
  cancelAnimationFrame,
  frameNumber,
  framesLeft,
  hasOpenFrame,
  holdForLoad,
  holdFrames,
  paceFrames,
  postponeEnd,
  requestAnimationFrame,
  setStage,
  stopFrames,
} from "./frames";
export { afterAnswer } from "./answers";
export { clock } from "./clock";
export { noteDrawing, noteWindow } from "./activity";
