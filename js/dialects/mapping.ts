// node-webcl's mapping, by copies: a script never holds a pointer into the driver's memory.

import { isDraftQueue } from "./draft-objects";
import {
  addMembers,
  call,
  INVALID_MEM_OBJECT,
  INVALID_VALUE,
  type Memory,
  type Model,
  surround,
} from "./model";

const MAP_READ = 1;
const MAP_WRITE = 2;
const MEM_SIZE = 0x1102;
const IMAGE_ELEMENT_SIZE = 0x1111;

type Kind = "Buffer" | "Image";

/** A part of a memory object. `place` is what a transfer takes between `blocking` and the array. */
interface Part {
  place: unknown[];
  size: number;
}

interface Mapping extends Part {
  kind: Kind;
  memory: Memory;
  writes: boolean;
}

const mappings = new WeakMap<object, Mapping>();

function partOfBuffer(offset: unknown, size: unknown): Part {
  const place = [Number(offset), Number(size)] as const;
  return { place: [...place], size: place[1] };
}

function partOfImage(image: Memory, origin: unknown, region: unknown): Part {
  // Copies, since the script may change its lists before it unmaps.
  const copy = (list: unknown, fallback: number): number[] =>
    [0, 1, 2].map((axis) => Number((Object(list) as unknown[])[axis] ?? fallback));
  const sides = copy(region, 1);
  const pixel = image.getInfo(IMAGE_ELEMENT_SIZE) as number;
  return { place: [copy(origin, 0), sides, 0], size: sides.reduce((a, b) => a * b, pixel) };
}

function map(model: Model, kind: Kind, queue: unknown, values: unknown[]): ArrayBuffer {
  const [memory, blocking, flags, start, extent, ...events] = values;
  const refuse = (code: number, reason: string): never =>
    model.forAdapters.fail(code, `enqueueMap${kind}: ${reason}`);
  if (!(memory instanceof model[`WebCL${kind}`])) {
    return refuse(INVALID_MEM_OBJECT, `argument 1 must be a WebCL${kind}`);
  }
  if (flags !== MAP_READ && flags !== MAP_WRITE && flags !== (MAP_READ | MAP_WRITE)) {
    refuse(INVALID_VALUE, "the flags must be MAP_READ, MAP_WRITE or both");
  }
  const part = kind === "Buffer" ? partOfBuffer(start, extent) : partOfImage(memory, start, extent);
  const whole = memory.getInfo(MEM_SIZE) as number;
  if (!(part.size >= 0 && part.size <= whole)) {
    refuse(INVALID_VALUE, `${part.size} bytes do not lie within the object, which holds ${whole}`);
  }
  const bytes = new ArrayBuffer(part.size);
  const event = call(
    queue,
    `enqueueRead${kind}`,
    memory,
    blocking,
    ...part.place,
    bytes,
    ...events,
  );
  mappings.set(bytes, { ...part, kind, memory, writes: flags !== MAP_READ });
  // Some versions returned a record of these two.
  addMembers(bytes, { buffer: bytes, event });
  return bytes;
}

function unmap(model: Model, queue: unknown, values: unknown[]): unknown {
  const [memory, mapped, waitList, event] = values;
  const bytes = (ArrayBuffer.isView(mapped) ? mapped.buffer : mapped) as object;
  const mapping = mappings.get(bytes);
  if (mapping === undefined || mapping.memory !== memory) {
    const reason = "enqueueUnmapMemObject: argument 2 is not mapped from argument 1";
    return model.forAdapters.fail(INVALID_VALUE, reason);
  }
  let result: unknown;
  if (mapping.writes) {
    const name = `enqueueWrite${mapping.kind}`;
    result = call(queue, name, memory, false, ...mapping.place, bytes, waitList, event);
  } else {
    if (Array.isArray(waitList) && waitList.length > 0)
      call(queue, "enqueueWaitForEvents", waitList);
    result = call(queue, "enqueueMarker", event ?? new model.WebCLEvent());
  }
  mappings.delete(bytes);
  return result;
}

export function addMapping(model: Model): void {
  const bodies: Record<string, (queue: unknown, values: unknown[]) => unknown> = {
    enqueueMapBuffer: (queue, values) => map(model, "Buffer", queue, values),
    enqueueMapImage: (queue, values) => map(model, "Image", queue, values),
    enqueueUnmapMemObject: (queue, values) => unmap(model, queue, values),
  };
  for (const [name, body] of Object.entries(bodies)) {
    surround(model.WebCLCommandQueue.prototype, name, (refuse, queue, values) => {
      // Nokia's prototype declared these with other arguments, and they threw.
      const isNokias = model.forAdapters.isBeforeStandard(queue) && !isDraftQueue(queue);
      return isNokias ? Reflect.apply(refuse, queue, values) : body(queue, values);
    });
  }
}
