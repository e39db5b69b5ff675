// Reads the pictures that the command line writes, with none of the product's code.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { inflateSync } from "node:zlib";

function paeth(left, up, corner) {
  const distance = (value) => Math.abs(left + up - corner - value);
  return [left, up, corner].reduce((best, value) =>
    distance(value) < distance(best) ? value : best,
  );
}

// Returns { width, height, at(x, y) } of an 8-bit RGBA file.
export function readPng(path) {
  const file = readFileSync(path);
  const [width, height] = [file.readUInt32BE(16), file.readUInt32BE(20)];
  assert.deepEqual([file.toString("latin1", 1, 4), file[24], file[25]], ["PNG", 8, 6]);
  const chunks = [];
  for (let at = 8; at < file.length; at += file.readUInt32BE(at) + 12) {
    const data = file.subarray(at + 8, at + 8 + file.readUInt32BE(at));
    if (file.toString("latin1", at + 4, at + 8) === "IDAT") chunks.push(data);
  }
  const [rows, stride] = [inflateSync(Buffer.concat(chunks)), 4 * width];
  const bytes = new Uint8Array(stride * height);
  const byte = (x, y) => (x < 0 || y < 0 ? 0 : bytes[y * stride + x]);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < stride; x++) {
      const [left, up] = [byte(x - 4, y), byte(x, y - 1)];
      const guesses = [0, left, up, (left + up) >> 1, paeth(left, up, byte(x - 4, y - 1))];
      bytes[y * stride + x] = rows[y * (stride + 1) + 1 + x] + guesses[rows[y * (stride + 1)]];
    }
  }
  const at = (x, y) => [0, 1, 2, 3].map((channel) => byte(4 * x + channel, y));
  return { width, height, at };
}

function expand(data, rootBits) {
  const clear = 1 << rootBits;
  const output = [];
  let [table, previous, bits] = [[], undefined, rootBits + 1];
  for (let position = 0; ;) {
    assert.ok(position + bits <= 8 * data.length, "the image has no end code");
    const start = position >> 3;
    const word = data[start] | (data[start + 1] << 8) | (data[start + 2] << 16);
    const code = (word >> (position & 7)) & ((1 << bits) - 1);
    position += bits;
    if (code === clear + 1) return output;
    if (code === clear) {
      table = Array.from({ length: clear + 2 }, (_, index) => [index]);
      [previous, bits] = [undefined, rootBits + 1];
      continue;
    }
    const entry = table[code] ?? [...previous, previous[0]];
    if (previous) table.push([...previous, entry[0]]);
    if (table.length === 1 << bits && bits < 12) bits++;
    output.push(...(previous = entry));
  }
}

// Returns { width, height, loops, frames }, each frame with its delay and at(x, y).
export function readGif(path) {
  const file = readFileSync(path);
  assert.equal(file.toString("latin1", 0, 6), "GIF89a");
  const gif = { width: file.readUInt16LE(6), height: file.readUInt16LE(8), frames: [] };
  let [at, control, screen] = [13, undefined, []];
  const blocks = () => {
    const parts = [];
    for (; file[at] > 0; at += file[at] + 1) parts.push(file.subarray(at + 1, at + 1 + file[at]));
    at++;
    return Buffer.concat(parts);
  };
  while (file[at] !== 0x3b) {
    if (file[at] === 0x21) {
      const label = file[(at += 2) - 1];
      const data = blocks();
      if (label === 0xf9) control = data;
      else gif.loops = data.toString("latin1") === "NETSCAPE2.0\x01\0\0";
      continue;
    }
    assert.equal(file[at], 0x2c, "the file is cut short");
    const [left, top, width, height] = [1, 3, 5, 7].map((field) => file.readUInt16LE(at + field));
    const colours = file.subarray(at + 10, (at += 10 + 3 * (2 << (file[at + 9] & 7))));
    const rootBits = file[at++];
    const indices = expand(blocks(), rootBits);
    assert.equal(indices.length, width * height);
    const pixels = (screen = [...screen]);
    indices.forEach((index, place) => {
      if (control[0] & 1 && index === control[3]) return;
      const [x, y] = [left + (place % width), top + Math.floor(place / width)];
      pixels[y * gif.width + x] = [...colours.subarray(3 * index, 3 * index + 3)];
    });
    gif.frames.push({ delay: control.readUInt16LE(1), at: (x, y) => pixels[y * gif.width + x] });
  }
  assert.equal(at, file.length - 1);
  return gif;
}

// Gives a page `paint(red)`, which fills its canvas #c and counts the calls in `painted`.
export const PAINTER = `<canvas id=c width=8 height=4></canvas><script>
  var context = c.getContext("2d"), painted = 0;
  function paint(red) {
    painted++;
    context.fillStyle = "rgb(" + red + ",0,9)";
    context.fillRect(0, 0, c.width, c.height);
  }
</script>`;
