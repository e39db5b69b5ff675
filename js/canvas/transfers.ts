// Pictures as WEBCL_html_image sees them. bindings/web/html_image.cpp calls this.

import { Drawing } from "./drawing";
import { bindings } from "./idl";
import { imageDatas } from "./image-data";
import { isPictureSize } from "./limits";
import { Path } from "./path";
import { Raster } from "./raster";
import type { Picture } from "./surface";

/** The size is checked before the bytes are asked for. */
interface Side {
  /** Why the picture cannot be used at all. */
  problem: string | undefined;
  width: number;
  height: number;
  isOverLimit: boolean;
  bytes(): Uint8ClampedArray | undefined;
  /** Called once a read has filled the bytes. */
  changed(): void;
}

const NOTHING: Side = {
  problem: undefined,
  width: 0,
  height: 0,
  isOverLimit: false,
  bytes: () => undefined,
  changed(): void {},
};

function sideOfElement(size: { width: number; height: number }, bytes: Side["bytes"]): Side {
  return { ...NOTHING, ...size, isOverLimit: !isPictureSize(size.width, size.height), bytes };
}

function stretched(picture: Picture, width: number, height: number): Picture {
  if (picture.width === width && picture.height === height) return picture;
  const result = new Raster(width, height);
  const path = new Path();
  path.rect(0, 0, width, height);
  const place = [width / picture.width, height / picture.height, 0, 0] as const;
  const { bitmap } = Raster.of(picture);
  new bindings.Painter().drawBitmap(result.bitmap, path.numbers, path.length, bitmap, ...place);
  return result.picture();
}

export function transferSource(source: object): Side {
  const held = imageDatas.find(source);
  if (held !== undefined) {
    const { width, height, data } = held;
    if (data?.length === 0) return { ...NOTHING, problem: "the ImageData's buffer is detached" };
    return { ...NOTHING, width, height, isOverLimit: data === undefined, bytes: () => data };
  }
  const page = native.load("page");
  if (page.kindOfPicture(source) === "canvas") {
    const size = page.canvasSize(source);
    if (size.width * size.height === 0) return { ...NOTHING, problem: "the canvas has no pixels" };
    return sideOfElement(size, () => page.pictureOf(source)?.data);
  }
  const picture = page.pictureOf(source);
  if (picture === null) return { ...NOTHING, problem: "the image has not loaded" };
  // The extension goes by the element's width and height, and not by the file's.
  const size = page.imageSize(source);
  return sideOfElement(size, () => stretched(picture, size.width, size.height).data);
}

export function transferTarget(target: object): Side {
  const side = transferSource(target);
  if (side.problem !== undefined || (imageDatas.find(target) && !native.strict)) return side;
  const page = native.load("page");
  const isCanvas = page.kindOfPicture(target) === "canvas";
  const drawing = isCanvas ? page.openSurface(target, "2d") : null;
  if (!(drawing instanceof Drawing)) {
    return { ...NOTHING, problem: "a read needs a canvas, and one with no WebGL context" };
  }
  return {
    ...side,
    bytes(): Uint8ClampedArray {
      drawing.target().expose();
      return drawing.raster.memory;
    },
    changed: () => drawing.host.changed(),
  };
}
