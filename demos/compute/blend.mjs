// Fades one picture into another, from left to right.
//
//   webcl-host demos/compute/blend.mjs --screenshot blend.png [-- left.jpg right.png]

import { open } from "webcl/compute";
import { args } from "webcl/system";
import { compare, load, paint, show } from "./common.mjs";

const squares = (x, y) =>
  (Math.floor(12 * x) + Math.floor(8 * y)) % 2 ? [0.9, 0.5, 0.1] : [0.2, 0.1, 0];
const waves = (x, y) =>
  [0.1, 0.4, 0.8].map((tint) => tint + 0.2 * Math.sin(40 * y + 3 * Math.sin(15 * x)));
const left = args.length > 0 ? await load(args[0]) : paint(600, 400, squares);
const { width, height } = left;
const right = args.length > 1 ? await load(args[1], left) : paint(width, height, waves);

const cl = open({ require: ["images"] });
const { blend } = cl.compile(`
  constant sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

  kernel void blend(read_only image2d_t left, read_only image2d_t right, write_only image2d_t result) {
    int2 at = (int2)(get_global_id(0), get_global_id(1));
    float share = (at.x + 0.5f) / get_image_width(result);
    write_imagef(result, at, mix(read_imagef(left, nearest, at), read_imagef(right, nearest, at), share));
  }`);

const result = cl.image({ width, height });
blend.run([width, height], cl.image(left), cl.image(right), result);
const blended = await result.readImageData();
show(blended);
console.log(`blended ${width} x ${height} pixels`);

function plainBlend(at) {
  const share = (((at >> 2) % width) + 0.5) / width;
  return left.data[at] + share * (right.data[at] - left.data[at]);
}
compare(blended.data, plainBlend, 1);
