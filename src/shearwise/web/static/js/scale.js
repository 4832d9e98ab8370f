// Axes.

/** Round values, about `count` of them, between two ends. */
export function ticks(low, high, count) {
  const rough = (high - low) / count;
  const decade = 10 ** Math.floor(Math.log10(rough));
  const step = decade * [1, 2, 5, 10].find((each) => each * decade >= rough);
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step) - first + 1 },
    (_, index) => Number(((first + index) * step).toPrecision(10)));
}

export const linear = (low, high, start, end) => (value) =>
  start + ((value - low) / (high - low)) * (end - start);
