// Prices a call option by simulating a share's price in doubles, beside the exact answer.
//
//   webcl-host demos/compute/monte-carlo.mjs [-- PATHS]

import { open, RANDOM_SOURCE } from "webcl/compute";
import { args } from "webcl/system";

const paths = Number(args[0] ?? 250_000);
const MONTHS = 12;
const market = { spot: 100, strike: 105, rate: 0.03, volatility: 0.2, years: 1 };

const cl = open({ require: ["fp64"] });
const { simulate } = cl.compile(
  `${RANDOM_SOURCE}
  typedef struct { double spot, strike, rate, volatility, years; } Market;

  kernel void simulate(Market market, uint8 stream, global double* payoffs) {
    size_t path = get_global_id(0);
    double step = market.years / MONTHS, growth = 0;
    double drift = (market.rate - market.volatility * market.volatility / 2) * step;
    // A block of the stream gives two doubles.
    for (int pair = 0; pair < MONTHS / 2; pair++) {
      double2 shocks = random_normal_double(stream, path * (MONTHS / 2) + pair);
      growth += 2 * drift + market.volatility * sqrt(step) * (shocks.x + shocks.y);
    }
    payoffs[path] = exp(-market.rate * market.years) * fmax(market.spot * exp(growth) - market.strike, 0);
  }`,
  `-D MONTHS=${MONTHS}`,
);

const payoffs = cl.zeros(Float64Array, paths);
simulate.run(paths, market, cl.random(2011).take((paths * MONTHS) / 2), payoffs);
const [sum, squares] = await Promise.all([cl.sum(payoffs), cl.dot(payoffs, payoffs)]);
const price = sum / paths;
const error = Math.sqrt((squares / paths - price ** 2) / paths);

/** The normal distribution function, by its power series. */
function probabilityBelow(x) {
  let total = 0;
  for (let term = x, odd = 3; total + term !== total; term *= (x * x) / odd, odd += 2)
    total += term;
  return 0.5 + (total * Math.exp((-x * x) / 2)) / Math.sqrt(2 * Math.PI);
}

function blackScholes({ spot, strike, rate, volatility, years }) {
  const spread = volatility * Math.sqrt(years);
  const middle = (Math.log(spot / strike) + rate * years) / spread;
  return (
    spot * probabilityBelow(middle + spread / 2) -
    strike * Math.exp(-rate * years) * probabilityBelow(middle - spread / 2)
  );
}

const exact = blackScholes(market);
console.log(
  `${paths} paths give ${price.toFixed(4)} +- ${error.toFixed(4)}; Black and Scholes give ${exact.toFixed(4)}`,
);
if (!(Math.abs(price - exact) < 4 * error))
  throw new Error("they differ by over 4 standard errors");
console.log("matches JavaScript");
