// Has the loader bind a library's calls on first use. Debian's libnode binds 30,000 calls to itself
// as it loads, which takes a third of our start. The table of those calls must then stay writable,
// so the library gives up its RELRO hardening. For our unpacked copy only.
// Usage: node bind-lazily.mjs LIBRARY

import { readFileSync, writeFileSync } from "node:fs";

const X86_64 = 62;
const [PT_NULL, PT_DYNAMIC, PT_GNU_RELRO] = [0, 2, 0x6474e552];
/** Each dynamic tag that asks for binding at load, with its bit. */
const BIND_NOW_BITS = new Map([
  [0x1en, 8n], // DT_FLAGS
  [0x6ffffffbn, 1n], // DT_FLAGS_1
]);

/** @param {Buffer} elf @param {number} start @param {number} size @returns {void} */
function clearBindNow(elf, start, size) {
  for (let entry = start; entry < start + size; entry += 16) {
    const bit = BIND_NOW_BITS.get(elf.readBigUInt64LE(entry));
    if (bit !== undefined) elf.writeBigUInt64LE(elf.readBigUInt64LE(entry + 8) & ~bit, entry + 8);
  }
}

const path = process.argv[2];
if (path === undefined) throw new Error("usage: node bind-lazily.mjs LIBRARY");
const elf = readFileSync(path);
// Elsewhere it is untried, and the library stays as it is.
if (elf.readUInt16LE(18) === X86_64) {
  for (let index = 0; index < elf.readUInt16LE(56); index++) {
    const header = Number(elf.readBigUInt64LE(32)) + index * elf.readUInt16LE(54);
    const field = (/** @type {number} */ offset) => Number(elf.readBigUInt64LE(header + offset));
    if (elf.readUInt32LE(header) === PT_DYNAMIC) clearBindNow(elf, field(8), field(32));
    if (elf.readUInt32LE(header) === PT_GNU_RELRO) elf.writeUInt32LE(PT_NULL, header);
  }
  writeFileSync(path, elf);
}
