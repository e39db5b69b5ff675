// Set-up in the words of 2011. It is made on first use, since --strict has none of them.

import { assert } from "webcl/test";
import { lazy } from "./fixtures.mjs";

export const prototypeBench = lazy(() => {
  const [platform] = WebCL.getPlatformIDs();
  const [device] = platform.getDeviceIDs(WebCL.CL_DEVICE_TYPE_ALL);
  const context = WebCL.createContext([WebCL.CL_CONTEXT_PLATFORM, platform], [device]);
  const queue = context.createCommandQueue(device, 0);
  return {
    platform,
    device,
    context,
    queue,
    buffer(source) {
      const buffer = context.createBuffer(WebCL.CL_MEM_READ_WRITE, source.byteLength ?? source);
      if (source.byteLength)
        queue.enqueueWriteBuffer(buffer, true, 0, source.byteLength, source, []);
      return buffer;
    },
    read(buffer, Type = Uint8Array) {
      const contents = new Type(
        buffer.getMemObjectInfo(WebCL.CL_MEM_SIZE) / Type.BYTES_PER_ELEMENT,
      );
      queue.enqueueReadBuffer(buffer, false, 0, contents.byteLength, contents, []);
      queue.finish();
      return contents;
    },
    program(source, options = "") {
      const program = context.createProgramWithSource(source);
      program.buildProgram([device], options);
      return program;
    },
  };
});

export const rgba = () => ({ channelOrder: WebCL.CL_RGBA, channelDataType: WebCL.CL_UNORM_INT8 });

/** Queries wrote "failed", and everything else "Failed". */
export function assertHistoricalError(action, name, start) {
  const error = assert.throws(action, name, start);
  assert(error instanceof WebCLException);
  assert(error.message.startsWith(`${start} with error ${WebCL[name]}.`), error.message);
}
