// WebGL 1. The rules are here; the plug-in below makes sure only that GL stays within its memory.

import type { Surface, SurfaceHost } from "../canvas/surface";
import { bufferMethods } from "./buffers";
import { defineAttributes, defineConstants, shellClass } from "./classes";
import { GL } from "./constants";
import { Context, contextMethods, readAttributes } from "./context";
import { contextEventClass, dispatchContextEvent } from "./context-event";
import { drawMethods } from "./draws";
import { extensionMethods } from "./extensions";
import { framebufferMethods } from "./framebuffers";
import { defineMethods } from "./idl";
import { parameterMethods } from "./parameters";
import { programMethods } from "./programs";
import { readingMethods } from "./reading";
import { renderStateMethods } from "./render-state";
import { textureMethods } from "./textures";
import { uniformMethods } from "./uniforms";
import { vertexMethods } from "./vertices";

export * from "./sharing";

const contextClass = shellClass("WebGLRenderingContext");
defineConstants(contextClass, GL);
defineConstants(contextClass.prototype, GL);
defineAttributes(contextClass.name, ["canvas", "drawingBufferWidth", "drawingBufferHeight"]);
defineAttributes("WebGLActiveInfo", ["name", "size", "type"]);
defineAttributes("WebGLShaderPrecisionFormat", ["rangeMin", "rangeMax", "precision"]);
defineMethods(contextClass.prototype, {
  ...contextMethods,
  ...extensionMethods,
  ...parameterMethods,
  ...renderStateMethods,
  ...bufferMethods,
  ...vertexMethods,
  ...textureMethods,
  ...framebufferMethods,
  ...programMethods,
  ...uniformMethods,
  ...drawMethods,
  ...readingMethods,
});

export function classNamed(name: string): unknown {
  return name === "WebGLContextEvent" ? contextEventClass() : shellClass(name);
}

/** Null if there is no GL. `attributes` is the second argument of getContext. */
export function createSurface(host: SurfaceHost, attributes: unknown): Surface | null {
  const wanted = readAttributes(attributes);
  try {
    return new Context(host, wanted);
  } catch (error) {
    const reason = (error as Error).message.replace(/^\w+: /, "");
    native.note(`there is no WebGL: ${reason}`);
    dispatchContextEvent(host.element, "webglcontextcreationerror", reason);
    return null;
  }
}
