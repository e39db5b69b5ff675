// What a canvas element and its context know of each other.

/** Rows of RGBA bytes from the top down, as in ImageData. The alpha is not premultiplied. */
export interface Picture {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8ClampedArray;
}

/** The element, as its context sees it. */
export interface SurfaceHost {
  readonly element: object;
  /** The true size, whatever a script has done to the element's properties. */
  readonly width: number;
  readonly height: number;
  /** Only a canvas in the document is presented. */
  readonly isOnPage: boolean;
  /** The context calls this whenever it draws. It is cheap. */
  changed(): void;
}

/** A context, as its element sees it. */
export interface Surface {
  /** What getContext returns. */
  readonly context: object;
  /** Clears the picture, and takes the host's size. */
  reset(): void;
  /** What a viewer sees now. */
  picture(): Picture;
}
