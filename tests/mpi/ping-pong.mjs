// ping_pong.c, in JavaScript.

import { rank, receive, send } from "webcl/mpi";
import { args } from "webcl/system";

const BATCHES = 20;
const BYTES_IN_BATCH = 8 << 20;
const MOST_TRIPS = 256;

async function measure(bytes) {
  const data = new Uint8Array(bytes).fill(1);
  const trips = Math.min(Math.ceil(BYTES_IN_BATCH / bytes), MOST_TRIPS);
  let least = Infinity;
  for (let batch = 0; batch < BATCHES; batch++) {
    const start = performance.now();
    for (let trip = 0; trip < trips; trip++) {
      if (rank === 0) await send(data, 1);
      await receive(data, 1 - rank);
      if (rank === 1) await send(data, 0);
    }
    least = Math.min(least, (performance.now() - start) / 1000 / (2 * trips));
  }
  return least;
}

for (const bytes of args) {
  const seconds = await measure(Number(bytes));
  if (rank === 0) console.log(seconds);
}
