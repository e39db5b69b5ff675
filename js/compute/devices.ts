// Chooses the device for `open`.

import { choiceOf, optionsOf, refuse } from "./checks";
import { model, webcl } from "./host";

const FEATURES = {
  fp64: (device: WebCLDevice) => device.getSupportedExtensions().includes("KHR_fp64"),
  fp16: (device: WebCLDevice) => device.getSupportedExtensions().includes("KHR_fp16"),
  images: (device: WebCLDevice) => device.getInfo(webcl.DEVICE_IMAGE_SUPPORT),
};
type Feature = keyof typeof FEATURES;

export function isOfType(device: WebCLDevice, type: number): boolean {
  return (device.getInfo(webcl.DEVICE_TYPE) & type) !== 0;
}

/** WebCL lists the host's choice first, but the others by platform. */
function rankedDevices(): WebCLDevice[] {
  const devices = webcl.getPlatforms().flatMap((platform) => platform.getDevices());
  const kind = (device: WebCLDevice): number =>
    isOfType(device, webcl.DEVICE_TYPE_GPU)
      ? 2
      : Number(isOfType(device, webcl.DEVICE_TYPE_ACCELERATOR));
  const units = (device: WebCLDevice): number => device.getInfo(webcl.DEVICE_MAX_COMPUTE_UNITS);
  const others = devices.slice(1).sort((a, b) => kind(b) - kind(a) || units(b) - units(a));
  return [...devices.slice(0, 1), ...others];
}

export function chooseDevice(options: unknown): WebCLDevice {
  const { require: required = [], device } = optionsOf("open", options, ["require", "device"]);
  if (!Array.isArray(required)) refuse("open: require", 'an array such as ["fp64"]', required);
  const known = Object.keys(FEATURES) as Feature[];
  const features = Array.from(required, (name) => choiceOf("open: a requirement", name, known));
  if (device !== undefined && !(device instanceof model.WebCLDevice)) {
    refuse("open: device", "a WebCLDevice", device);
  }

  const candidates = device ? [device] : rankedDevices();
  if (candidates.length === 0) throw new Error("open: there is no OpenCL device");
  const lacks = (one: WebCLDevice): Feature[] => features.filter((name) => !FEATURES[name](one));
  const chosen = candidates.find((one) => lacks(one).length === 0);
  if (chosen) return chosen;
  const reasons = candidates.map(
    (one) => `${one.getInfo(webcl.DEVICE_NAME)} lacks ${lacks(one).join(" and ")}`,
  );
  throw new Error(`open: no device will do: ${reasons.join("; ")}`);
}
