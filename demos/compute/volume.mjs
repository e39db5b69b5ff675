// Looks through a 3D image of a hydrogen atom's 3d orbital, and shows the densest point on each ray.
//
//   webcl-host demos/compute/volume.mjs --screenshot orbital.png

import { open } from "webcl/compute";
import { compare, show } from "./common.mjs";

const [SIDE, PIXELS, STEPS, TILT] = [64, 256, 48, 0.5];

const density = Float32Array.from({ length: SIDE ** 3 }, (_, at) => {
  const [x, y, z] = [1, SIDE, SIDE ** 2].map(
    (step) => (48 * ((Math.floor(at / step) % SIDE) + 0.5)) / SIDE - 24,
  );
  const radius = Math.hypot(x, y, z);
  return (((3 * y * y - radius * radius) * Math.exp(-radius / 3)) / 9.75) ** 2;
});

const cl = open({ require: ["images"] });
const { project } = cl.compile(
  `constant sampler_t smooth = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR;

  kernel void project(read_only image3d_t volume, float2 tilt, write_only image2d_t result) {
    int2 at = (int2)(get_global_id(0), get_global_id(1));
    float2 ray = (convert_float2(at) + 0.5f) / get_image_width(result) - 0.5f;
    float most = 0;
    for (int step = 0; step < STEPS; step++) {
      float depth = (step + 0.5f) / STEPS - 0.5f;
      float4 point = (float4)(ray.x, ray.y * tilt.x - depth * tilt.y, ray.y * tilt.y + depth * tilt.x, 0);
      most = fmax(most, read_imagef(volume, smooth, point + 0.5f).x);
    }
    write_imagef(result, at, (float4)(2 * most, most, 4 * most, 1));
  }`,
  `-D STEPS=${STEPS}`,
);

const volume = cl.image({
  width: SIDE,
  height: SIDE,
  depth: SIDE,
  channelOrder: "R",
  channelType: "FLOAT",
  data: density,
});
const result = cl.image({ width: PIXELS, height: PIXELS });
const [cos, sin] = [Math.cos(TILT), Math.sin(TILT)];
project.run([PIXELS, PIXELS], volume, [cos, sin], result);
const view = await result.readImageData();
show(view);
console.log(`cast ${PIXELS} x ${PIXELS} rays through ${SIDE} x ${SIDE} x ${SIDE} voxels`);

/** Interpolates along one axis after another, as the sampler does. */
function sample(point, axis = 0, index = 0) {
  if (axis === 3) return density[index];
  const place = Math.min(Math.max((point[axis] + 0.5) * SIDE - 0.5, 0), SIDE - 1);
  const [low, high] = [Math.floor(place), Math.ceil(place)].map((cell) =>
    sample(point, axis + 1, index + cell * SIDE ** axis),
  );
  return low + (place % 1) * (high - low);
}

// JavaScript casts every 13th ray, and checks the green of its pixel.
const greens = view.data.filter((_, at) => at % (4 * 13) === 1);
function plainGreen(ray) {
  const [x, y] = [(13 * ray) % PIXELS, Math.floor((13 * ray) / PIXELS)].map(
    (at) => (at + 0.5) / PIXELS - 0.5,
  );
  const depths = Array.from({ length: STEPS }, (_, step) => (step + 0.5) / STEPS - 0.5);
  return (
    255 *
    Math.max(...depths.map((depth) => sample([x, y * cos - depth * sin, y * sin + depth * cos])))
  );
}
compare(greens, plainGreen, 1.5);
