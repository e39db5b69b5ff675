import type { Surface, SurfaceHost } from "./surface";

export function createSurface(host: SurfaceHost, options: unknown): Surface | null {
  void [host, options];
  return null;
}
