// There is no layout: every element measures as it does in a browser when it is not displayed.

import { Element } from "domino";
import { extend } from "./members";

const MEASURES = `offsetLeft offsetTop offsetWidth offsetHeight clientLeft clientTop clientWidth
  clientHeight scrollLeft scrollTop scrollWidth scrollHeight`.split(/\s+/);
const SIDES = ["x", "y", "left", "top", "right", "bottom", "width", "height"];

const zeros = (names: string[]): object => Object.fromEntries(names.map((name) => [name, 0]));

export function scrollNowhere(): void {}

extend(Element.prototype, {
  ...zeros(MEASURES),
  offsetParent: null,
  getBoundingClientRect: () => zeros(SIDES),
  getClientRects: () => [],
  scrollIntoView: scrollNowhere,
});
