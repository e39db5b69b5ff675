// On two ranks: an array whose bytes an int cannot count. Only the receiver's pages are touched.

import { broadcast, rank, receive, send } from "webcl/mpi";
import { assert, test } from "webcl/test";

const values = new Uint8Array(2 ** 31 + 5);
const places = [0, 2 ** 30, 2 ** 31 - 1, 2 ** 31, values.length - 1];

async function checkTransfer(mark, transfer) {
  if (rank === 0) places.forEach((place, index) => (values[place] = mark + index));
  let turns = 0;
  const timer = setInterval(() => turns++, 1);
  await transfer();
  clearInterval(timer);
  places.forEach((place, index) => assert.equal(values[place], mark + index));
  assert(turns > 1, "the loop stood still");
}

test("send", () => checkTransfer(10, () => (rank === 0 ? send(values, 1) : receive(values, 0))));
test("broadcast", () => checkTransfer(20, () => broadcast(values)));
