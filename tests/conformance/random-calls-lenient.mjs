import { lenientTest as test } from "./support/checks.mjs";
import { callAtRandom } from "./support/random-calls.mjs";
import { seedAndCount } from "./support/random.mjs";

const { seed, count } = seedAndCount(15_000);
test(`${count} random calls of both APIs from seed ${seed} each return or throw`, () =>
  callAtRandom({ seed, count }));
