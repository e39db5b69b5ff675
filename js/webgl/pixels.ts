// Turns a script's pixels into what GL is given, and back.

import type { Picture } from "../canvas/surface";
import { ES, GL } from "./constants";
import type { Image } from "./objects";

/** Which of red, green, blue and alpha each format has. */
export const CHANNELS: Record<number, readonly number[] | undefined> = {
  [GL.ALPHA]: [3],
  [GL.LUMINANCE]: [0],
  [GL.LUMINANCE_ALPHA]: [0, 3],
  [GL.RGB]: [0, 1, 2],
  [GL.RGBA]: [0, 1, 2, 3],
};

/** The widths of the channels of a 16-bit pixel, from its high end. */
export const PACKED_BITS: Record<number, readonly number[] | undefined> = {
  [GL.UNSIGNED_SHORT_4_4_4_4]: [4, 4, 4, 4],
  [GL.UNSIGNED_SHORT_5_5_5_1]: [5, 5, 5, 1],
  [GL.UNSIGNED_SHORT_5_6_5]: [5, 6, 5],
};

type Components = Uint8Array | Uint16Array | Uint32Array | Float32Array;
interface ComponentsClass {
  new (lengthOrBuffer: number | ArrayBuffer): Components;
  readonly BYTES_PER_ELEMENT: number;
}

const ARRAY_CLASSES: Record<number, unknown> = {
  [GL.UNSIGNED_BYTE]: Uint8Array,
  [GL.FLOAT]: Float32Array,
  [GL.UNSIGNED_INT]: Uint32Array,
  [ES.UNSIGNED_INT_24_8]: Uint32Array,
};

export function arrayClassOf(type: number): ComponentsClass {
  return (ARRAY_CLASSES[type] ?? Uint16Array) as ComponentsClass;
}

export function isFloat(type: number): boolean {
  return type === GL.FLOAT || type === ES.HALF_FLOAT_OES;
}

/** GL cannot draw to three floats, so such an image is stored with four. */
export function isWidened({ format, type }: Image): boolean {
  return format === GL.RGB && isFloat(type);
}

export function rowSize({ width, format, type }: Image): number {
  const components = PACKED_BITS[type] ? 1 : (CHANNELS[format]?.length ?? 1);
  return width * components * arrayClassOf(type).BYTES_PER_ELEMENT;
}

export function strideOf(image: Image, alignment: number): number {
  return Math.ceil(rowSize(image) / alignment) * alignment;
}

export function byteSize(image: Image, alignment = 1): number {
  return image.height === 0 ? 0 : strideOf(image, alignment) * (image.height - 1) + rowSize(image);
}

export function bytesOf(view: ArrayBufferView): Uint8Array {
  if (view.byteLength === 0) return new Uint8Array(0);
  return new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
}

export function flipRows(bytes: Uint8Array | Uint8ClampedArray, row: number, height: number): void {
  const spare = new Uint8Array(row);
  for (let top = 0, bottom = (height - 1) * row; top < bottom; top += row, bottom -= row) {
    spare.set(bytes.subarray(top, top + row));
    bytes.copyWithin(top, bottom, bottom + row);
    bytes.set(spare, bottom);
  }
}

export function unpremultiply(rgba: Uint8ClampedArray): void {
  for (let at = 0; at < rgba.length; at += 4) {
    const alpha = rgba[at + 3] as number;
    if (alpha === 255) continue;
    const scale = alpha === 0 ? 0 : 255 / alpha;
    for (let place = at; place < at + 3; place++) rgba[place] = (rgba[place] as number) * scale;
  }
}

function fromHalf(bits: number): number {
  const exponent = (bits >> 10) & 0x1f;
  const fraction = bits & 0x3ff;
  const sign = bits & 0x8000 ? -1 : 1;
  if (exponent === 0x1f) return fraction === 0 ? sign * Infinity : NaN;
  return sign * (exponent === 0 ? fraction * 2 ** -24 : (0x400 + fraction) * 2 ** (exponent - 25));
}

function toHalf(value: number): number {
  if (Number.isNaN(value)) return 0x7e00;
  const size = Math.abs(value);
  const exponent = Math.min(Math.max(Math.floor(Math.log2(size)), -14), 16);
  const bits = (exponent + 14) * 0x400 + Math.round(size * 2 ** (10 - exponent));
  return (value < 0 ? 0x8000 : 0) | Math.min(bits, 0x7c00);
}

/** Reads and writes the channels of one type of pixel, as numbers where 1 is full. */
interface Codec {
  read(data: Components, pixel: number, channel: number): number;
  write(data: Components, pixel: number, channel: number, value: number): void;
}

function codecOf(type: number, channels: number): Codec {
  const bits = PACKED_BITS[type];
  if (bits !== undefined) {
    const masks = bits.map((width) => (1 << width) - 1);
    const shifts = bits.map((_, channel) => bits.slice(channel + 1).reduce((a, b) => a + b, 0));
    return {
      read: (data, pixel, channel) =>
        (((data[pixel] as number) >> (shifts[channel] as number)) & (masks[channel] as number)) /
        (masks[channel] as number),
      write(data, pixel, channel, value): void {
        const [mask, shift] = [masks[channel] as number, shifts[channel] as number];
        data[pixel] =
          ((data[pixel] as number) & ~(mask << shift)) | (Math.round(value * mask) << shift);
      },
    };
  }
  const same = (value: number): number => value;
  const [decode, encode] =
    type === GL.UNSIGNED_BYTE
      ? [(byte: number) => byte / 255, (value: number) => Math.round(value * 255)]
      : type === GL.FLOAT
        ? [same, same]
        : [fromHalf, toHalf];
  return {
    read: (data, pixel, channel) => decode(data[pixel * channels + channel] as number),
    write(data, pixel, channel, value): void {
      data[pixel * channels + channel] = encode(value);
    },
  };
}

/** Makes the pixels of `to` from tightly packed ones of `from`, which has all of its channels. */
export function convert(data: Components, from: Image, to: Image, premultiply = false): Components {
  const has = CHANNELS[from.format] ?? [];
  const alpha = premultiply ? has.indexOf(3) : -1;
  const wanted = CHANNELS[isWidened(to) ? GL.RGBA : to.format] ?? [];
  const sources = wanted.map((channel) =>
    channel === 3 && isWidened(to) ? -1 : has.indexOf(channel),
  );
  const [source, target] = [codecOf(from.type, has.length), codecOf(to.type, wanted.length)];
  const count = to.width * to.height;
  const result = new (arrayClassOf(to.type))(count * (PACKED_BITS[to.type] ? 1 : wanted.length));
  for (let pixel = 0; pixel < count; pixel++) {
    const scale = alpha < 0 ? 1 : source.read(data, pixel, alpha);
    for (let channel = 0; channel < sources.length; channel++) {
      const place = sources[channel] as number;
      const value = place < 0 ? 1 : source.read(data, pixel, place);
      target.write(result, pixel, channel, place < 0 || place === alpha ? value : value * scale);
    }
  }
  return result;
}

export interface Unpacking {
  readonly unpackAlignment: number;
  readonly flipY: boolean;
  readonly premultiply: boolean;
}

/** Pixels that GL can take as they are. */
export interface Upload {
  readonly bytes: ArrayBufferView;
  readonly alignment: number;
}

/** `view` holds an image like `from`, laid out as `unpacking` says. */
export function prepare(
  view: ArrayBufferView,
  from: Image,
  to: Image,
  unpacking: Unpacking,
): Upload {
  const { unpackAlignment: alignment, flipY } = unpacking;
  const premultiply =
    unpacking.premultiply && (from.format === GL.RGBA || from.format === GL.LUMINANCE_ALPHA);
  const changes =
    premultiply || isWidened(to) || from.format !== to.format || from.type !== to.type;
  if (!flipY && !changes) return { bytes: view, alignment };

  const [bytes, row, stride] = [bytesOf(view), rowSize(from), strideOf(from, alignment)];
  const packed = new Uint8Array(row * from.height);
  for (let y = 0; y < from.height; y++) {
    packed.set(
      bytes.subarray(y * stride, y * stride + row),
      (flipY ? from.height - 1 - y : y) * row,
    );
  }
  if (!changes) return { bytes: packed, alignment: 1 };
  const components = new (arrayClassOf(from.type))(packed.buffer);
  return { bytes: convert(components, from, to, premultiply), alignment: 1 };
}

export function preparePicture(picture: Picture, to: Image, unpacking: Unpacking): Upload {
  const from = { ...to, format: GL.RGBA, type: GL.UNSIGNED_BYTE };
  return prepare(picture.data, from, to, { ...unpacking, unpackAlignment: 1 });
}
