// Writes picture files by their specifications, with none of the product's code.

import { deflateSync, gzipSync } from "node:zlib";

const bigEndian = (...numbers) => Buffer.from(Uint32Array.from(numbers).buffer).swap32();

/** Node 18 has no zlib.crc32, but gzip ends with the same sum. */
const crc32 = (bytes) => gzipSync(bytes).subarray(-8).readUInt32LE();

function chunk(name, data) {
  const body = Buffer.concat([Buffer.from(name), Buffer.from(data)]);
  return Buffer.concat([bigEndian(data.length), body, bigEndian(crc32(body))]);
}

/** The first column and row of each pass, and the steps to the next. */
const ADAM7 = ["0088", "4088", "0448", "2044", "0224", "1022", "0112"];

function rowsOf({ width, height, interlaced, bytesAt }) {
  const bytes = [];
  for (const pass of interlaced ? ADAM7 : ["0011"]) {
    const [left, top, across, down] = [...pass].map(Number);
    for (let y = top; y < height && left < width; y += down) {
      bytes.push(0);
      for (let x = left; x < width; x += across) bytes.push(...bytesAt(x, y));
    }
  }
  return Buffer.from(bytes);
}

/** With no `bytesAt`, the file claims a size and has no pixels. */
export function png({ width, height, type, depth = 8, interlaced = 0, chunks = {}, bytesAt }) {
  return Buffer.concat([
    Buffer.from("\x89PNG\r\n\x1a\n", "latin1"),
    chunk("IHDR", [...bigEndian(width, height), depth, type, 0, 0, interlaced]),
    ...Object.entries(chunks).map(([name, data]) => chunk(name, data)),
    chunk("IDAT", deflateSync(bytesAt ? rowsOf({ width, height, interlaced, bytesAt }) : "")),
    chunk("IEND", []),
  ]);
}

/** Of 128 colours, so that each code is a byte if the table is cleared before each pixel. */
export function gif({ width, height, palette, transparent, indexAt }) {
  const size = [width & 255, width >> 8, height & 255, height >> 8];
  const pixels = Array.from({ length: indexAt ? width * height : 0 }, (_, at) => [
    ...[2, 128],
    indexAt(at % width, Math.floor(at / width)),
  ]);
  return Buffer.from([
    ...[...Buffer.from("GIF89a"), ...size, 0x86, 0, 0, ...palette],
    ...[0x21, 0xf9, 4, 1, 0, 0, transparent, 0],
    ...[0x2c, 0, 0, 0, 0, ...size, 0, 7, ...pixels.flat(), 1, 129, 0, 0x3b],
  ]);
}

/** Gives a JPEG the Exif tag with which a camera says how it was held. */
export function withOrientation(jpeg, orientation) {
  const tiff = [
    0x4d,
    0x4d,
    0,
    42,
    0,
    0,
    0,
    8,
    0,
    1,
    1,
    0x12,
    0,
    3,
    0,
    0,
    0,
    1,
    0,
    orientation,
    0,
    0,
  ];
  const marker = [0xff, 0xe1, 0, 8 + tiff.length, ...Buffer.from("Exif\0\0"), ...tiff];
  return Buffer.concat([jpeg.subarray(0, 2), Buffer.from(marker), jpeg.subarray(2)]);
}

export function withJpegSize(jpeg, side) {
  const copy = Buffer.from(jpeg);
  const frame = copy.indexOf(Buffer.of(0xff, 0xc0));
  for (const field of [5, 7]) copy.writeUInt16BE(side, frame + field);
  return copy;
}
