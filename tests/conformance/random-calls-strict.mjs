// webcl-host: --strict

import { test } from "webcl/test";
import { callAtRandom } from "./support/random-calls.mjs";
import { seedAndCount } from "./support/random.mjs";

const { seed, count } = seedAndCount(15_000);
test(`${count} random calls of WebCL 1.0 from seed ${seed} each return or throw`, () =>
  callAtRandom({ seed, count }));
