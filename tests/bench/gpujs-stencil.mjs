// Times a pipelined five-point stencil in one mode of gpu.js. Runs under Node and webcl-host.

export const SIZE = 1024;
export const STEPS = 100;
export const ROUNDS = 5;

function relax(cells) {
  const x = this.thread.x;
  const y = this.thread.y;
  if (x === 0 || y === 0 || x === this.output.x - 1 || y === this.output.y - 1) return cells[y][x];
  return 0.25 * (cells[y - 1][x] + cells[y + 1][x] + cells[y][x - 1] + cells[y][x + 1]);
}

/** The median milliseconds a step, with the first upload and the last read, and a sum to compare. */
export async function measure(GPU, mode, asOnePlan = false) {
  const gpu = new GPU({ mode });
  const [there, back] = [0, 1].map(() =>
    gpu.createKernel(relax, { output: [SIZE, SIZE], pipeline: true }),
  );
  const steps = (cells) => {
    for (let step = 0; step < STEPS; step += 2) cells = back(there(cells));
    return cells;
  };
  const solve = asOnePlan ? gpu.createPipeline(steps) : steps;
  const start = Array.from({ length: SIZE }, (_, y) =>
    Float32Array.from({ length: SIZE }, (_, x) => (x * y) % 17),
  );
  const times = [];
  let rows;
  // The first round builds the kernels.
  for (let round = 0; round <= ROUNDS; round++) {
    const before = performance.now();
    const result = await solve(start);
    rows = result.toArray?.() ?? result;
    if (round > 0) times.push((performance.now() - before) / STEPS);
  }
  const sum = rows.reduce((total, row, y) => total + row[(y * 7) % SIZE] ** 2, 0);
  await gpu.destroy();
  return { milliseconds: times.sort((a, b) => a - b)[ROUNDS >> 1], sum };
}
