// A context made in the words of Samsung or of the drafts, and its queues, get a prototype of their
// own with the further forms of their methods. So no other script pays for those.

import {
  addMembers,
  asList,
  call,
  type Context,
  CONTEXT_DEVICES,
  type Method,
  type Model,
} from "./model";

type Rewrite = (values: unknown[], receiver: unknown) => unknown[];

/** How node-webcl first described a transfer. A number may come as a list of one. */
interface Region {
  buffer: ArrayBuffer | ArrayBufferView;
  offset?: unknown;
  origin?: unknown;
  size?: unknown;
}

/** node-webcl's image descriptor. */
interface SizedDescriptor {
  order?: unknown;
  data_type?: unknown;
  channelOrder?: unknown;
  channelType?: unknown;
  size: ArrayLike<unknown>;
  rowPitch?: unknown;
}

const hasMember = (value: unknown, name: string): boolean =>
  typeof value === "object" && value !== null && name in value;

function sizeList(value: unknown): unknown {
  if (typeof value !== "number") return value;
  return value === 0 ? null : [value];
}

/** Samsung's pages write 0 for no offset, even where no number of dimensions is before it. */
function launchArguments([kernel, ...rest]: unknown[]): unknown[] {
  const dimensions = typeof rest[0] === "number" && rest[0] !== 0 ? rest.splice(0, 1) : [];
  const [offset, global, local, ...events] = rest;
  return [kernel, ...dimensions, sizeList(offset), sizeList(global), sizeList(local), ...events];
}

function transferArguments(values: unknown[]): unknown[] {
  const [memory, blocking, third, ...events] = values;
  if (!hasMember(third, "buffer") || ArrayBuffer.isView(third)) return values;
  const { buffer, offset, origin, size } = third as Region;
  const [start] = asList(offset ?? origin ?? 0);
  const [length] = asList(size ?? buffer?.byteLength);
  return [memory, blocking, start, length, buffer, ...events];
}

/** A marker or barrier of 2012 has a wait list. */
function awaitList(values: unknown[], queue: unknown): unknown[] {
  const [list, event] = values;
  if (!Array.isArray(list) && values.length < 2) return values;
  if (Array.isArray(list) && list.length > 0) call(queue, "enqueueWaitForEvents", list);
  return [event];
}

function barrierArguments(values: unknown[], queue: unknown): unknown[] {
  const [event] = awaitList(values, queue);
  if (event != null) call(queue, "enqueueMarker", event);
  return [];
}

const glObjectArguments: Rewrite = ([objects, ...events]) => [asList(objects), ...events];

const COMMAND_FORMS: Record<string, Rewrite | undefined> = {
  enqueueNDRangeKernel: launchArguments,
  enqueueReadBuffer: transferArguments,
  enqueueWriteBuffer: transferArguments,
  enqueueMarker: awaitList,
  enqueueBarrier: barrierArguments,
  enqueueAcquireGLObjects: glObjectArguments,
  enqueueReleaseGLObjects: glObjectArguments,
};

function inherited(base: object, name: string, receiver: unknown, values: unknown[]): unknown {
  return Reflect.apply((base as Record<string, Method>)[name] as Method, receiver, values);
}

function makeQueuePrototype(base: object): object {
  const prototype = Object.create(base) as object;
  for (const name of Object.getOwnPropertyNames(base)) {
    if (!name.startsWith("enqueue")) continue;
    const rewrite = COMMAND_FORMS[name];
    addMembers(prototype, {
      [name](this: unknown, ...values: unknown[]): unknown {
        // node-webcl asked for an event with `true`. Here every command returns one.
        if (typeof values[values.length - 1] === "boolean") values.pop();
        return inherited(base, name, this, rewrite ? rewrite(values, this) : values);
      },
    });
  }
  return prototype;
}

const draftQueues = new WeakSet<object>();

export const isDraftQueue = (queue: unknown): boolean => draftQueues.has(queue as object);

function makeContextPrototype(model: Model): object {
  const base = model.WebCLContext.prototype;
  const queues = makeQueuePrototype(model.WebCLCommandQueue.prototype);
  const prototype = Object.create(base) as object;
  addMembers(prototype, {
    createCommandQueue(this: unknown, ...values: unknown[]): unknown {
      const queue = inherited(base, "createCommandQueue", this, values) as object;
      draftQueues.add(queue);
      return Object.setPrototypeOf(queue, queues);
    },
    createImage(this: unknown, ...values: unknown[]): unknown {
      const [flags, descriptor, contents] = values;
      if (!hasMember(descriptor, "size")) return inherited(base, "createImage", this, values);
      const { size, rowPitch, ...format } = descriptor as SizedDescriptor;
      const pitch = contents == null ? 0 : rowPitch;
      return call(this, "createImage2D", flags, format, size[0], size[1], pitch, contents);
    },
    // Samsung's takes a canvas, an image or image data.
    createImage2D(this: unknown, ...values: unknown[]): unknown {
      return inherited(base, values.length === 2 ? "createImage" : "createImage2D", this, values);
    },
    createFromGLTexture2D(this: unknown, ...values: unknown[]): unknown {
      return call(this, "createFromGLTexture", ...values);
    },
    createFromGLRenderBuffer(this: unknown, ...values: unknown[]): unknown {
      return call(this, "createFromGLRenderbuffer", ...values);
    },
  });
  return prototype;
}

const contextPrototypes = new WeakMap<Model, object>();

export function makeDraftContext(model: Model, context: Context): Context {
  const prototype = contextPrototypes.get(model) ?? makeContextPrototype(model);
  contextPrototypes.set(model, prototype);
  // These became extensions only later.
  for (const device of context.getInfo(CONTEXT_DEVICES)) {
    device.enableExtension("WEBCL_html_image");
    device.enableExtension("KHR_gl_sharing");
  }
  return Object.setPrototypeOf(context, prototype) as Context;
}
