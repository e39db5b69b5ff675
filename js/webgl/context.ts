// A WebGLRenderingContext: its attributes, its loss and its restoration.

import type { Picture, Surface, SurfaceHost } from "../canvas/surface";
import { checkPictureSize } from "../canvas/limits";
import { makeShell } from "./classes";
import { GL } from "./constants";
import { dispatchContextEvent } from "./context-event";
import { type Methods, Receiver, method } from "./idl";
import { State } from "./state";

export type ContextAttributes = ReturnType<typeof readAttributes>;

export function readAttributes(given: unknown): {
  [
    Name in
      "alpha" | "antialias" | "depth" | "premultipliedAlpha" | "preserveDrawingBuffer" | "stencil"
  ]: boolean;
} {
  const read = (name: string, usual: boolean): boolean => {
    const value = (Object(given) as Record<string, unknown>)[name];
    return value === undefined ? usual : !!value;
  };
  return {
    alpha: read("alpha", true),
    // The specification leaves this one to us, and a CPU would draw each pixel four times.
    antialias: false,
    depth: read("depth", true),
    premultipliedAlpha: read("premultipliedAlpha", true),
    preserveDrawingBuffer: read("preserveDrawingBuffer", false),
    stencil: read("stencil", false),
  };
}

export class Context extends Receiver implements Surface {
  readonly context = makeShell("WebGLRenderingContext", this);
  state: State;
  /** Whether the page has cancelled the event of the loss, and so asked to go on. */
  private restorable = false;

  constructor(
    readonly host: SurfaceHost,
    readonly attributes: ContextAttributes,
  ) {
    super();
    this.state = new State(this);
  }

  get canvas(): object {
    return this.host.element;
  }

  get drawingBufferWidth(): number {
    return this.state.lost ? 0 : this.state.drawingBuffer.width;
  }

  get drawingBufferHeight(): number {
    return this.state.lost ? 0 : this.state.drawingBuffer.height;
  }

  reset(): void {
    if (!this.state.lost) this.state.drawingBuffer.reset();
  }

  picture(): Picture {
    const { width, height } = this.host;
    if (!this.state.lost && width > 0 && height > 0) return this.state.drawingBuffer.picture();
    checkPictureSize("the canvas", width, height);
    return { width, height, data: new Uint8ClampedArray(width * height * 4) };
  }

  lose(): void {
    this.state.lose();
    this.host.changed();
    native.queueTask(() => {
      this.restorable = !dispatchContextEvent(this.canvas, "webglcontextlost");
    });
  }

  restore(): void {
    if (!this.restorable) return this.state.addError(GL.INVALID_OPERATION);
    this.restorable = false;
    native.queueTask(() => {
      const loser = this.state.extensions.get("WEBGL_lose_context");
      this.state = new State(this);
      if (loser !== undefined) this.state.extensions.set("WEBGL_lose_context", loser);
      dispatchContextEvent(this.canvas, "webglcontextrestored");
    });
  }
}

const nextError = (gl: State): number => gl.errors.shift() ?? GL.NO_ERROR;

export const contextMethods: Methods = {
  getContextAttributes: method([], (gl) => ({
    ...gl.context.attributes,
    failIfMajorPerformanceCaveat: false,
    powerPreference: "default",
  })),
  isContextLost: method([], () => false, { whenLost: () => true }),
  getError: method(
    [],
    (gl) => {
      gl.collectDriverErrors();
      return nextError(gl);
    },
    { whenLost: nextError },
  ),
  finish: method([], (gl) => void gl.driver.glFinish()),
  flush: method([], (gl) => void gl.driver.glFlush()),
};
