// Images in two and three dimensions.

import { choiceOf, countOf, countsOf, optionsOf, refuse, withArticle } from "./checks";
import {
  CHAR,
  CLAMPED,
  elementOfArray,
  FLOAT,
  INT,
  type NumberElement,
  SHORT,
  type TypedArray,
  UCHAR,
  UINT,
  USHORT,
} from "./elements";
import { History } from "./hazards";
import { scriptGlobals, strict, webcl } from "./host";
import type { Session } from "./session";

const CHANNEL_COUNTS = {
  R: 1,
  A: 1,
  INTENSITY: 1,
  LUMINANCE: 1,
  RG: 2,
  RA: 2,
  RGBA: 4,
  BGRA: 4,
  ARGB: 4,
};
const CHANNEL_TYPES = {
  UNORM_INT8: UCHAR,
  UNORM_INT16: USHORT,
  SNORM_INT8: CHAR,
  SNORM_INT16: SHORT,
  UNSIGNED_INT8: UCHAR,
  UNSIGNED_INT16: USHORT,
  UNSIGNED_INT32: UINT,
  SIGNED_INT8: CHAR,
  SIGNED_INT16: SHORT,
  SIGNED_INT32: INT,
  HALF_FLOAT: USHORT,
  FLOAT,
};
type ChannelOrder = keyof typeof CHANNEL_COUNTS;
type ChannelType = keyof typeof CHANNEL_TYPES;

const PLACE = ["origin", "region", "rowPitch", "slicePitch"] as const;
const DESCRIPTION = [
  "width",
  "height",
  "depth",
  "channelOrder",
  "channelType",
  "data",
  "rowPitch",
  "slicePitch",
] as const;

/** A part of an image, and how the host's array holds it. */
interface Place {
  origin: number[];
  region: number[];
  rowPitch: number;
  slicePitch: number;
}

interface Picture {
  width: number;
  height: number;
  data: Uint8ClampedArray;
}

/** By the object that scripts hold. */
export const images = new WeakMap<object, { session: Session; history: History }>();

function isImageData(value: unknown): value is Picture {
  return Object.prototype.toString.call(value) === "[object ImageData]";
}

/** Where there is no ImageData, its members stand for one. */
function isPicture(value: unknown): value is Picture {
  return elementOfArray((value as Partial<Picture> | null | undefined)?.data) === CLAMPED;
}

const namesOf = <Table extends object>(table: Table): (keyof Table & string)[] =>
  Object.keys(table) as (keyof Table & string)[];

export class DeviceImage {
  readonly #session: Session;
  readonly #image: WebCLImage;
  readonly #history = new History();
  readonly #channel: NumberElement;
  readonly #sides: number[];
  #released = false;
  readonly width: number;
  readonly height: number;
  readonly depth: number | undefined;
  readonly channelOrder: ChannelOrder;
  readonly channelType: ChannelType;

  constructor(session: Session, description: unknown) {
    const given = isImageData(description)
      ? { width: description.width, height: description.height, data: description.data }
      : optionsOf("image", description, DESCRIPTION);
    const {
      channelOrder = "RGBA",
      channelType = "UNORM_INT8",
      rowPitch = 0,
      slicePitch = 0,
    } = given;
    this.#session = session;
    this.width = countOf("image: width", given.width);
    this.height = countOf("image: height", given.height);
    this.depth = given.depth === undefined ? undefined : countOf("image: depth", given.depth);
    this.#sides = [this.width, this.height, ...(this.depth === undefined ? [] : [this.depth])];
    this.channelOrder = choiceOf("image: channelOrder", channelOrder, namesOf(CHANNEL_COUNTS));
    this.channelType = choiceOf("image: channelType", channelType, namesOf(CHANNEL_TYPES));
    this.#channel = CHANNEL_TYPES[this.channelType];

    const data = given.data === undefined ? null : this.#hostArrayOf("image: data", given.data);
    const place = this.#placeOf("image", { rowPitch, slicePitch });
    session.requireOpen("image");
    this.#image = session.pool.makingRoom(() => this.#create(place, data));
    images.set(Object.freeze(this), { session, history: this.#history });
  }

  get [Symbol.toStringTag](): string {
    return "DeviceImage";
  }

  get image(): WebCLImage {
    this.#requireUsable("image");
    return this.#image;
  }

  async read(options?: unknown): Promise<TypedArray> {
    const { into, ...where } = optionsOf("read", options, [...PLACE, "into"]);
    const place = this.#placeOf("read", where);
    const values =
      into === undefined
        ? new this.#channel.Host(Math.ceil(this.#bytesOf(place) / this.#channel.size))
        : this.#hostArrayOf("read: into", into);
    await this.#session.wait("read", this.#transfer("read", place, values));
    return values;
  }

  async readImageData(): Promise<Picture> {
    this.#requireImageDataFormat("readImageData");
    const { width, height } = this;
    const data = new Uint8ClampedArray(4 * width * height);
    await this.read({ into: data });
    const ImageData = scriptGlobals.ImageData as (new (...parts: unknown[]) => Picture) | undefined;
    return ImageData ? new ImageData(data, width, height) : { width, height, data };
  }

  write(source: unknown, options?: unknown): void {
    const where = { ...optionsOf("write", options, PLACE) };
    if (isPicture(source)) {
      this.#requireImageDataFormat("write");
      where.region ??= [source.width, source.height];
      where.rowPitch ??= 4 * source.width;
    }
    const values = this.#hostArrayOf("write: the source", isPicture(source) ? source.data : source);
    const place = this.#placeOf("write", where);
    const bytes = Math.min(values.byteLength, this.#bytesOf(place));
    this.#transfer("write", place, new Uint8Array(values.buffer, values.byteOffset, bytes).slice());
  }

  release(): void {
    this.#released = true;
    this.#image.release();
  }

  #create({ rowPitch, slicePitch }: Place, data: TypedArray | null): WebCLImage {
    const { context } = this.#session;
    const { width, height, depth } = this;
    const format = { channelOrder: webcl[this.channelOrder], channelType: webcl[this.channelType] };
    const flags = webcl.MEM_READ_WRITE;
    // A pitch describes the data, so without data it has nothing to say.
    const [row, slice] = data ? [rowPitch, slicePitch] : [0, 0];
    if (depth === undefined) {
      return context.createImage(flags, { ...format, width, height, rowPitch: row }, data);
    }
    if (strict) throw new Error("image: WebCL 1.0 has no 3D images; run without --strict");
    return context.createImage3D(flags, format, width, height, depth, row, slice, data);
  }

  #requireUsable(caller: string): void {
    this.#session.requireOpen(caller);
    if (this.#released) throw new Error(`${caller}: the image has been released`);
  }

  #requireImageDataFormat(caller: string): void {
    if (this.depth === undefined && this.channelOrder === "RGBA" && this.#channel === UCHAR) return;
    throw new TypeError(
      `${caller}: ImageData needs a 2D image of RGBA bytes, not a ${this.#sides.length}D one ` +
        `of ${this.channelOrder} and ${this.channelType}`,
    );
  }

  #hostArrayOf(what: string, value: unknown): TypedArray {
    if (elementOfArray(value)?.cName === this.#channel.cName) return value as TypedArray;
    return refuse(what, `${withArticle(this.#channel.name)} for ${this.channelType}`, value);
  }

  #placeOf(caller: string, given: Partial<Record<(typeof PLACE)[number], unknown>>): Place {
    const sides = this.#sides;
    const axes = (name: string, value: unknown): number[] =>
      countsOf(`${caller}: ${name}`, value, sides.length, sides.length);
    const origin = axes("origin", given.origin ?? sides.map(() => 0));
    const rest = origin.map((start, axis) => {
      const side = sides[axis] as number;
      return side - countOf(`${caller}: origin[${axis}]`, start, side);
    });
    const region = axes("region", given.region ?? rest);
    region.forEach((size, axis) => countOf(`${caller}: region[${axis}]`, size, rest[axis]));
    const rowPitch = countOf(`${caller}: rowPitch`, given.rowPitch ?? 0);
    const slicePitch = countOf(`${caller}: slicePitch`, given.slicePitch ?? 0);
    if (slicePitch !== 0 && this.depth === undefined) {
      throw new TypeError(`${caller}: only a 3D image has a slicePitch`);
    }
    return { origin, region, rowPitch, slicePitch };
  }

  #bytesOf({ region: [width = 0, height = 0, depth = 1], rowPitch, slicePitch }: Place): number {
    const row = rowPitch || width * CHANNEL_COUNTS[this.channelOrder] * this.#channel.size;
    return (slicePitch || row * height) * depth;
  }

  #transfer(direction: "read" | "write", place: Place, values: ArrayBufferView): WebCLEvent {
    this.#requireUsable(direction);
    const { queue } = this.#session;
    const { origin, region, rowPitch, slicePitch } = place;
    const reads = direction === "read";
    const method = reads ? "enqueueReadImage" : "enqueueWriteImage";
    const image = this.#image;
    return this.#session.enqueue(
      { [reads ? "reads" : "writes"]: [this.#history] },
      (after, done) =>
        this.depth === undefined
          ? queue[method](image, false, origin, region, rowPitch, values, after, done)
          : queue[method](image, false, origin, region, rowPitch, slicePitch, values, after, done),
    );
  }
}
