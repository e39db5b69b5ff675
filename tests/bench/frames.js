// Reads a frame back from the device and draws it, by each route. frames.cpp drives this.
/* global ImageData, WebGLRenderingContext */

const SIDE = 512;
const frame = Uint8Array.from({ length: SIDE * SIDE * 4 }, (_, at) =>
  at % 4 < 3 ? at % 251 : 255,
);
const context = webcl.createContext();
const queue = context.createCommandQueue();
const buffer = context.createBuffer(WebCL.MEM_READ_WRITE, frame.length, frame);
const bytes = new Uint8Array(frame.length);
const { TEXTURE_2D, RGBA, UNSIGNED_BYTE } = WebGLRenderingContext;
const readInto = (array) => queue.enqueueReadBuffer(buffer, true, 0, frame.length, array);

function contextOf(kind) {
  const canvas = document.createElement("canvas");
  canvas.width = canvas.height = SIDE;
  return canvas.getContext(kind);
}

function canvasRoute(makesNewData) {
  const drawing = contextOf("2d");
  const kept = new ImageData(SIDE, SIDE);
  return {
    draw() {
      const image = makesNewData ? drawing.createImageData(SIDE, SIDE) : kept;
      readInto(image.data);
      drawing.putImageData(image, 0, 0);
    },
    pixels: () => drawing.getImageData(0, 0, SIDE, SIDE).data,
  };
}

/** `uploader` is given the context once it has a texture, and returns what fills that. */
function webglRoute(uploader, [vertexShader, fragmentShader]) {
  const gl = contextOf("webgl");
  const program = gl.createProgram();
  for (const [type, source] of [
    [gl.VERTEX_SHADER, vertexShader],
    [gl.FRAGMENT_SHADER, fragmentShader],
  ]) {
    const shader = gl.createShader(type);
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  gl.useProgram(program);
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ARRAY_BUFFER, new Float32Array([0, 0, 1, 0, 0, 1, 1, 1]), gl.STATIC_DRAW);
  gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
  gl.enableVertexAttribArray(0);
  gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
  gl.texImage2D(TEXTURE_2D, 0, RGBA, SIDE, SIDE, 0, RGBA, UNSIGNED_BYTE, null);
  const upload = uploader(gl);
  return {
    draw() {
      upload();
      gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
      gl.finish();
    },
    pixels() {
      const drawn = new Uint8Array(frame.length);
      gl.readPixels(0, 0, SIDE, SIDE, RGBA, UNSIGNED_BYTE, drawn);
      return drawn;
    },
  };
}

const replaceTexture = (gl) => () => {
  readInto(bytes);
  gl.texImage2D(TEXTURE_2D, 0, RGBA, SIDE, SIDE, 0, RGBA, UNSIGNED_BYTE, bytes);
};

const updateTexture = (gl) => () => {
  readInto(bytes);
  gl.texSubImage2D(TEXTURE_2D, 0, 0, 0, SIDE, SIDE, RGBA, UNSIGNED_BYTE, bytes);
};

function shareTexture(gl) {
  const texture = gl.getParameter(gl.TEXTURE_BINDING_2D);
  const image = context.createFromGLTexture(WebCL.MEM_READ_WRITE, TEXTURE_2D, 0, texture);
  queue.enqueueAcquireGLObjects([image]);
  queue.enqueueCopyBufferToImage(buffer, image, 0, [0, 0], [SIDE, SIDE]);
  return () => {
    queue.enqueueReleaseGLObjects([image]);
    queue.enqueueAcquireGLObjects([image]);
  };
}

const ROUTES = {
  putImageData: () => canvasRoute(false),
  createImageData: () => canvasRoute(true),
  texImage2D: (shaders) => webglRoute(replaceTexture, shaders),
  texSubImage2D: (shaders) => webglRoute(updateTexture, shaders),
  KHR_gl_sharing: (shaders) => webglRoute(shareTexture, shaders),
};

globalThis.prepare = (name, shaders) => {
  const route = ROUTES[name](shaders);
  globalThis.draw = (count, check = false) => {
    for (let done = 0; done < count; done++) route.draw();
    if (check && !route.pixels().every((value, at) => value === frame[at])) {
      throw new Error(`${name} drew another picture`);
    }
  };
};
