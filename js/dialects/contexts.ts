// The forms of createContext, and of the calls that name a device.

import { makeDraftContext } from "./draft-objects";
import {
  adapt,
  asList,
  call,
  type Context,
  CONTEXT_PLATFORM,
  DEVICE_TYPE_DEFAULT,
  type Method,
  type Model,
  surround,
} from "./model";

const PROGRAM_DEVICES = 0x1163;

/** What a script says of the context that it wants; the drafts' WebCLContextProperties. */
interface Wish {
  platform?: unknown;
  devices?: unknown;
  deviceType?: unknown;
}

function isDictionary(value: unknown): value is Wish {
  if (typeof value !== "object" || value === null) return false;
  const isPlain = Object.getPrototypeOf(value) === Object.prototype;
  return isPlain || "devices" in value || "deviceType" in value || "platform" in value;
}

/** A longer one is not searched, but left for the native side to judge. */
const isShortList = (value: unknown): value is unknown[] =>
  Array.isArray(value) && value.length <= 1024;

const isProperties = (value: unknown): value is unknown[] =>
  isShortList(value) && typeof value[0] === "number";

/** Any other property is about sharing with GL, for which we need to be told nothing. */
function platformIn(properties: unknown): unknown {
  if (!isProperties(properties)) return isDictionary(properties) ? properties.platform : undefined;
  const at = properties.findIndex((name, index) => index % 2 === 0 && name === CONTEXT_PLATFORM);
  return at < 0 ? undefined : properties[at + 1];
}

function wishFor(properties: unknown, target: unknown): Wish {
  const platform = platformIn(properties);
  return typeof target === "number"
    ? { platform, deviceType: target }
    : { platform, devices: target };
}

/** Nothing for the forms of WebCL 1.0 and of Nokia's prototype. */
function draftWish(model: Model, values: unknown[]): Wish | undefined {
  const [first, second] = values;
  if (isProperties(second)) return wishFor(second, first);
  if (isDictionary(first) && second === undefined) return first;
  const isList = isProperties(first) || (Array.isArray(first) && first.length === 0);
  if (isList && typeof second === "number") return wishFor(first, second);
  if (!isList && first != null && !isDictionary(first)) return undefined;
  // Samsung's has a callback and its data after the devices, and either may be null.
  if (second instanceof model.WebCLDevice || values.length > 2) return wishFor(first, second);
  return isProperties(first) && second == null ? wishFor(first, DEVICE_TYPE_DEFAULT) : undefined;
}

/** A page that took the second device of one gets the default. */
function withoutMissing(devices: unknown): unknown[] {
  const list = asList(devices ?? []);
  return isShortList(list) ? list.filter((device) => device !== undefined) : list;
}

export function createDraftContext(model: Model, wish: Wish): Context {
  const devices = withoutMissing(wish.devices);
  // Devices settle the platform, and WebKit took anything at all for one.
  const namesPlatform = wish.platform != null && devices.length === 0;
  const properties = namesPlatform ? [CONTEXT_PLATFORM, wish.platform] : [];
  return makeDraftContext(
    model,
    devices.length > 0
      ? model.webcl.createContext(properties, devices)
      : model.webcl.createContextFromType(properties, wish.deviceType),
  );
}

/** For an entry point that WebCL 1.0 lacks, where every form makes a context of the drafts. */
export function createAnyAsDraft(model: Model, values: unknown[]): Context {
  const [first, second] = values;
  const wish = draftWish(model, values);
  if (wish) return createDraftContext(model, wish);
  if (first instanceof model.WebCLPlatform) {
    return createDraftContext(model, { platform: first, deviceType: second });
  }
  return createDraftContext(model, second == null ? wishFor(null, first) : wishFor(first, second));
}

function createContext(model: Model, original: Method, root: unknown, values: unknown[]): unknown {
  const wish = draftWish(model, values);
  if (wish) return createDraftContext(model, wish);
  const [first, second] = values;
  if (isShortList(second) && second.includes(undefined)) {
    const devices = withoutMissing(second);
    if (devices.length === 0) return model.webcl.createContextFromType(first, DEVICE_TYPE_DEFAULT);
    return Reflect.apply(original, root, [first, devices]);
  }
  if (values.length === 1 && isShortList(first) && first.includes(undefined)) {
    const devices = withoutMissing(first);
    return Reflect.apply(original, root, devices.length > 0 ? [devices] : []);
  }
  return Reflect.apply(original, root, values);
}

export function adaptContexts(model: Model): void {
  for (const root of [model.WebCL, model.WebCL.prototype]) {
    surround(root, "createContext", (...parts) => createContext(model, ...parts));
  }
  adapt(model.WebCLContext.prototype, "createCommandQueue", (values) => {
    const [first, properties] = values;
    if (typeof first === "number" && values.length === 1) return [null, first];
    return Array.isArray(first) ? [first[0], properties] : values;
  });
  for (const name of ["getBuildInfo", "getProgramBuildInfo"]) {
    adapt(model.WebCLProgram.prototype, name, (values, program) => {
      if (values[0] !== undefined || !(program instanceof model.WebCLProgram)) return values;
      return [asList(call(program, "getInfo", PROGRAM_DEVICES))[0], ...values.slice(1)];
    });
  }
}
