// Finds the edges of a picture, and scales them so that the strongest is white.
//
//   webcl-host demos/compute/sobel.mjs --screenshot edges.png [-- photo.jpg]

import { open } from "webcl/compute";
import { args } from "webcl/system";
import { compare, load, paint, show } from "./common.mjs";

const rings = (x, y) =>
  [x, y, 1].map((tint) => tint * (Math.floor(16 * Math.hypot(x - 0.6, y - 0.4)) % 2));
const picture = args.length > 0 ? await load(args[0]) : paint(512, 512, rings);
const { width, height, data } = picture;

const cl = open({ require: ["images"] });
const { sobel, shade } = cl.compile(`
  constant sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

  kernel void sobel(read_only image2d_t picture, global float* edges) {
    int2 at = (int2)(get_global_id(0), get_global_id(1));
    float2 slope = 0;
    for (int dy = -1; dy <= 1; dy++) {
      for (int dx = -1; dx <= 1; dx++) {
        float3 color = read_imagef(picture, nearest, at + (int2)(dx, dy)).xyz;
        slope += (color.x + color.y + color.z) * (float2)(dx * (2 - dy * dy), dy * (2 - dx * dx));
      }
    }
    edges[at.y * get_global_size(0) + at.x] = length(slope);
  }

  kernel void shade(global const float* edges, float strongest, write_only image2d_t result) {
    int2 at = (int2)(get_global_id(0), get_global_id(1));
    float gray = edges[at.y * get_global_size(0) + at.x] / strongest;
    write_imagef(result, at, (float4)(gray, gray, gray, 1));
  }`);

const edges = cl.zeros(Float32Array, width * height);
sobel.run([width, height], cl.image(picture), edges);
const strongest = await cl.max(edges);
const result = cl.image({ width, height });
// A picture of one color has no edge to scale by.
shade.run([width, height], edges, Math.max(strongest, 1e-3), result);
const shaded = await result.readImageData();
show(shaded);
console.log(`the strongest edge of ${width} x ${height} pixels is ${strongest.toFixed(3)}`);

const clamp = (value, side) => Math.min(Math.max(value, 0), side - 1);
const plainEdges = Float64Array.from({ length: width * height }, (_, at) => {
  const light = (dx, dy) => {
    const [x, y] = [clamp((at % width) + dx, width), clamp(Math.floor(at / width) + dy, height)];
    const start = 4 * (y * width + x);
    return (data[start] + data[start + 1] + data[start + 2]) / 255;
  };
  const column = (dx) => light(dx, -1) + 2 * light(dx, 0) + light(dx, 1);
  const row = (dy) => light(-1, dy) + 2 * light(0, dy) + light(1, dy);
  return Math.hypot(column(1) - column(-1), row(1) - row(-1));
});
const scale = 255 / plainEdges.reduce((most, edge) => Math.max(most, edge), 1e-3);
compare(shaded.data, (at) => (at % 4 === 3 ? 255 : scale * plainEdges[at >> 2]), 1);
