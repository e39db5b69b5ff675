// ping_pong.c, in JavaScript.

import { rank, receive, send } from "webcl/mpi";
import { args } from "webcl/system";

const BATCHES = 15;
const BYTES_IN_BATCH = 16 << 20;
const MOST_TRIPS = 256;

async function measure(bytes) {
  const data = new Uint8Array(bytes).fill(1);
  const trips = Math.min(Math.ceil(BYTES_IN_BATCH / bytes), MOST_TRIPS);
  const seconds = [];
  for (let batch = 0; batch < 2 * BATCHES; batch++) {
    const start = performance.now();
    for (let trip = 0; trip < trips; trip++) {
      if (rank === 0) await send(data, 1);
      await receive(data, 1 - rank);
      if (rank === 1) await send(data, 0);
    }
    seconds[batch % BATCHES] = (performance.now() - start) / 1000 / (2 * trips);
  }
  return seconds.sort((a, b) => a - b)[BATCHES >> 1];
}

for (const bytes of args) {
  const seconds = await measure(Number(bytes));
  if (rank === 0) console.log(seconds);
}
