// --drag: presses the mouse on the shown canvas, moves it once a frame, and lets go.

import { moveMouse, type Point, pressButton, releaseButton } from "./mouse";
import { selectorTrouble, shownCanvas } from "./shown-canvas";
import { Refusal } from "./user-actions";

const PIXELS_A_MOVE = 8;
const [FEWEST_MOVES, MOST_MOVES] = [4, 60];

/** `dragsLeft` counts this one too: they share the frames that --frames leaves. */
export function drag(argument: string, dragsLeft: number, done: () => void): void {
  const { afterFrame, framesLeft } = native.load("animation");
  const canvas = shownCanvas();
  if (canvas === undefined) throw new Refusal(selectorTrouble() || "there is no canvas to drag on");
  const [fromX = 0, fromY = 0, toX = 0, toY = 0] = argument.split(",").map(Number);
  const distance = Math.hypot(toX - fromX, toY - fromY);
  const wanted = Math.max(Math.min(Math.ceil(distance / PIXELS_A_MOVE), MOST_MOVES), FEWEST_MOVES);
  // One frame shows the press, and one the release.
  const allowed = Math.max(Math.floor(framesLeft() / dragsLeft) - 2, 1);
  const moves = distance === 0 ? 0 : Math.min(wanted, allowed);

  const pointAfter = (made: number): Point => ({
    x: made === moves ? toX : fromX + ((toX - fromX) * made) / moves,
    y: made === moves ? toY : fromY + ((toY - fromY) * made) / moves,
  });
  const goOn = (made: number): void => {
    if (made === moves) {
      releaseButton(canvas, pointAfter(made));
      return done();
    }
    moveMouse(canvas, pointAfter(made + 1));
    afterFrame(() => goOn(made + 1));
  };
  moveMouse(canvas, pointAfter(0));
  pressButton(canvas, pointAfter(0));
  afterFrame(() => goOn(0));
}
