// gpu.js's class GPU, which here sends its modes for a GPU to OpenCL. gpu.js has no call that
// registers a back end, and chooseKernel is no promised interface: hence the pinned version.

import { GPU as Upstream, type Settings } from "gpu.js/src/index.js";
import { computeOn } from "./device";
import { OpenCLKernel } from "./kernel";

const OPENCL_MODES = ["gpu", "opencl", "webgl", "webgl2", "headlessgl", "async"];

const runsOnOpenCL = (mode: Settings["mode"]): boolean => !mode || OPENCL_MODES.includes(mode);

function withContext(settings: Settings | null | undefined): typeof settings {
  if (settings?.device === undefined || !runsOnOpenCL(settings.mode)) return settings;
  if (settings.context) throw new TypeError("GPU: give a device or a context, not both");
  return { ...settings, context: computeOn(settings.device) };
}

export class GPU extends Upstream {
  constructor(settings?: Settings | null) {
    super(withContext(settings));
  }

  override chooseKernel(): void {
    if (!runsOnOpenCL(this.mode)) return super.chooseKernel();
    this.mode ||= OpenCLKernel.mode;
    this.Kernel = OpenCLKernel;
  }
}

// Programs ask these before they choose a mode or a setting. Those that name GL still speak of GL.
for (const feature of ["GPU", "KernelMap", "SinglePrecision", "GPUHTMLImageArray", "OpenCL"]) {
  Object.defineProperty(GPU, `is${feature}Supported`, {
    get: () => OpenCLKernel.isSupported,
    configurable: true,
  });
}
