// Further names for what WebCL 1.0 has.

import { createAnyAsDraft } from "./contexts";
import { adapt, addMembers, call, type Extensible, type Model, SUCCESS } from "./model";

const EVENT_COMMAND_EXECUTION_STATUS = 0x11d3;

// The kernel's signature decides an argument's type, so these values need only exist, and be none
// that setKernelArg refuses.
const SCALARS = {
  CHAR: 0,
  UCHAR: 1,
  SHORT: 2,
  USHORT: 3,
  INT: 4,
  UINT: 5,
  LONG: 6,
  ULONG: 7,
  FLOAT: 8,
};

export const KERNEL_ARGUMENT_TYPES = {
  ...SCALARS,
  ...{ HALF: 9, DOUBLE: 10, LOCAL_MEMORY_SIZE: 255 },
  ...{ VEC2: 0x100, VEC3: 0x200, VEC4: 0x400, VEC8: 0x800, VEC16: 0x1000 },
};

/** With the bits that node-webcl first joined: INT | UNSIGNED is UINT. */
const NODE_TYPES = {
  ...KERNEL_ARGUMENT_TYPES,
  ...{ UNKNOWN: 0, UNSIGNED: 1, BOOL: 4, HALF_FLOAT: 9, LOCAL: 255, MEM: 20, SAMPLER: 24 },
  ...{ POINTER: 0x2000, V2: 0x100, V3: 0x200, V4: 0x400, V8: 0x800, V16: 0x1000 },
};

const NODE_SIZES = { CHAR: 1, SHORT: 2, INT: 4, LONG: 8, HALF: 2, FLOAT: 4, DOUBLE: 8 };

const SAMSUNG_TYPES: Record<string, number> = {};
for (const [name, value] of Object.entries(SCALARS)) {
  SAMSUNG_TYPES[`KERNEL_ARG_${name}`] = 8000 + value;
  SAMSUNG_TYPES[`KERNEL_ARG_${name}4`] = 8400 + value;
}

/** Enables the extension, whose name may be in either case. The result stands in for `webcl`. */
function getExtension(model: Model, owner: Extensible, name: unknown): object | null {
  const wanted = String(name).toLowerCase().replace(/^cl_/, "");
  const known = owner.getSupportedExtensions().find((one) => one.toLowerCase() === wanted);
  if (known === undefined || !owner.enableExtension(known)) return null;
  const extension = new model.WebCL();
  addMembers(extension, {
    createContext: (...values: unknown[]) => createAnyAsDraft(model, values),
  });
  return extension;
}

function addAliases(holder: object, original: string, ...aliases: string[]): void {
  const method = (holder as Record<string, unknown>)[original];
  for (const alias of aliases) addMembers(holder, { [alias]: method });
}

function addRootNames(model: Model): void {
  const members: Record<string, unknown> = {
    ...SAMSUNG_TYPES,
    type: NODE_TYPES,
    size: NODE_SIZES,
    getExtension: (name: unknown) => getExtension(model, model.webcl, name),
    createSharedContext: (...values: unknown[]) => createAnyAsDraft(model, values.slice(0, 1)),
    // Samsung's later pages still ask, though by then a failure threw.
    getError: () => SUCCESS,
  };
  // node-webcl had no globals, so its module held the classes.
  for (const [name, value] of Object.entries(model)) {
    if (name.startsWith("WebCL") && name !== "WebCL") members[name] = value;
  }
  addMembers(model.WebCL, members);
  addMembers(model.WebCL.prototype, members);
}

export function addNames(model: Model): void {
  addRootNames(model);
  for (const { prototype } of [model.WebCLPlatform, model.WebCLDevice]) {
    addMembers(prototype, {
      getExtension(this: Extensible, name: unknown): object | null {
        return getExtension(model, this, name);
      },
    });
  }
  for (const { prototype } of [
    model.WebCLContext,
    model.WebCLCommandQueue,
    model.WebCLMemoryObject,
    model.WebCLSampler,
    model.WebCLProgram,
    model.WebCLKernel,
    model.WebCLEvent,
  ]) {
    addAliases(prototype, "release", "releaseCL", "releaseCLResource");
  }
  addAliases(model.WebCLKernel.prototype, "setArg", "setKernelArgGlobal", "setKernelArgConstant");
  addAliases(model.WebCLMemoryObject.prototype, "getMemObjectInfo", "getMemoryObjectInfo");
  // With C's BUFFER_CREATE_TYPE_REGION before the region.
  adapt(model.WebCLBuffer.prototype, "createSubBuffer", (values) => {
    const [flags, , region] = values;
    return typeof region === "object" && region !== null ? [flags, region] : values;
  });
  Object.defineProperty(model.WebCLEvent.prototype, "status", {
    configurable: true,
    get(this: unknown): unknown {
      return call(this, "getInfo", EVENT_COMMAND_EXECUTION_STATUS);
    },
    // Emscripten and others keep their own properties on these objects.
    set(this: object, value: unknown): void {
      Object.defineProperty(this, "status", {
        value,
        writable: true,
        enumerable: true,
        configurable: true,
      });
    },
  });
}
