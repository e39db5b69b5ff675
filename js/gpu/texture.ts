// A result that stays on the device. Clones share its memory until one of them is written.

import { Texture } from "gpu.js/src/index.js";
import { allocate, type Compute, type DeviceArray, transfer } from "./device";

export type Numbers = Float32Array | Float64Array | Uint8ClampedArray;

export interface Shape {
  /** x first. */
  output: number[];
  /** How many numbers each thread gives. */
  width: number;
  Type: new (length: number) => Numbers;
}

interface Memory {
  array: DeviceArray;
  _refs: number;
}

const lengthOf = ({ output, width }: Shape): number => output.reduce((a, b) => a * b, width);

function newMemory(compute: Compute, shape: Shape): Memory {
  return { array: allocate("output", compute, shape.Type, lengthOf(shape)), _refs: 0 };
}

/** Arrays of arrays, of which the innermost are views of `numbers`. */
function nested(numbers: Numbers, { output, width }: Shape): unknown {
  const [rowLength, ...outer] = (width > 1 ? [width, ...output] : output) as [number, ...number[]];
  let start = 0;
  const build = (depth: number): unknown =>
    depth < 0
      ? numbers.subarray(start, (start += rowLength))
      : Array.from({ length: outer[depth] as number }, () => build(depth - 1));
  return build(outer.length - 1);
}

export class OpenCLTexture extends Texture<Memory> {
  declare context: Compute;

  constructor(
    kernel: object,
    context: Compute,
    readonly shape: Shape,
    texture = newMemory(context, shape),
  ) {
    const { output, width } = shape;
    const [x = 1, y = 1, z = 1] = output;
    const type = `ArrayTexture(${width})`;
    super({ texture, output, size: [x, y * z], dimensions: [x, y, z], context, kernel, type });
  }

  /** The memory itself, as webcl/compute takes it. */
  get array(): DeviceArray {
    return this.#memory().array;
  }

  /** All the numbers in one typed array. */
  renderRawOutput(): Numbers {
    const numbers = new this.shape.Type(lengthOf(this.shape));
    transfer(this.context, "read", this.array, numbers);
    return numbers;
  }

  toArray(): unknown {
    return nested(this.renderRawOutput(), this.shape);
  }

  async toArrayAsync(): Promise<unknown> {
    return nested((await this.array.read()) as Numbers, this.shape);
  }

  clone(): OpenCLTexture {
    const Same = this.constructor as typeof OpenCLTexture;
    return new Same(this.kernel, this.context, this.shape, this.#memory());
  }

  clear(): void {
    const zeros = this.context.zeros(this.shape.Type, this.array.length);
    this.#hold({ array: zeros, _refs: 0 });
  }

  delete(): void {
    if (!this._deleted) this.#letGo();
    this._deleted = true;
  }

  get hasClones(): boolean {
    return this.texture._refs > 1;
  }

  /** Leaves the present contents to the clones. */
  beforeMutate(): void {
    this.#hold(newMemory(this.context, this.shape));
  }

  #memory(): Memory {
    if (this._deleted) throw new Error("the texture has been deleted");
    return this.texture;
  }

  #hold(memory: Memory): void {
    this.#letGo();
    this.texture = memory;
    memory._refs++;
  }

  #letGo(): void {
    if (--this.texture._refs === 0) this.texture.array.release();
  }
}
