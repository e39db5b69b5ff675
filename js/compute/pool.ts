// Keeps the buffers of released arrays for the next results of their size. Making a buffer and
// clearing it takes longer than most of the kernels that fill one.

import { History } from "./hazards";
import { webcl } from "./host";

const MAX_SPARE_BLOCKS = 64;
const OUT_OF_MEMORY = ["MEM_OBJECT_ALLOCATION_FAILURE", "OUT_OF_RESOURCES", "OUT_OF_HOST_MEMORY"];

export class Block {
  readonly history = new History();
  /** Whether a script has had the buffer, which then must never serve another array. */
  exposed = false;

  constructor(
    readonly buffer: WebCLBuffer,
    readonly size: number,
  ) {}
}

export class Pool {
  /** Oldest first. */
  readonly #spare: Block[] = [];
  #spareBytes = 0;

  constructor(
    readonly context: WebCLContext,
    readonly maxSpareBytes: number,
  ) {}

  /** A new block, which holds `contents` or zeros. */
  create(size: number, contents?: ArrayBufferView): Block {
    const make = (): WebCLBuffer => this.context.createBuffer(webcl.MEM_READ_WRITE, size, contents);
    return new Block(this.makingRoom(make), size);
  }

  /** A block that may hold anything. */
  take(size: number): Block {
    const index = this.#spare.findIndex((block) => block.size === size);
    return index < 0 ? this.create(size) : this.#remove(index);
  }

  give(block: Block): void {
    if (block.exposed || block.history.foreign || block.size > this.maxSpareBytes) {
      return block.buffer.release();
    }
    this.#spare.push(block);
    this.#spareBytes += block.size;
    while (this.#spare.length > MAX_SPARE_BLOCKS || this.#spareBytes > this.maxSpareBytes) {
      this.#remove(0).buffer.release();
    }
  }

  /** If the device is full, frees the spare blocks and tries again. */
  makingRoom<Made>(allocate: () => Made): Made {
    try {
      return allocate();
    } catch (error) {
      if (this.#spare.length === 0 || !OUT_OF_MEMORY.includes((error as Error).name)) throw error;
    }
    while (this.#spare.length > 0) this.#remove(0).buffer.release();
    return allocate();
  }

  #remove(index: number): Block {
    const [block] = this.#spare.splice(index, 1) as [Block];
    this.#spareBytes -= block.size;
    return block;
  }
}
