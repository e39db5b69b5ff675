import type { Surface, SurfaceHost } from "../canvas/surface";

/** Null if there is no GL. `attributes` is the second argument of getContext. */
export function createSurface(host: SurfaceHost, attributes: unknown): Surface | null {
  void [host, attributes];
  return null;
}
