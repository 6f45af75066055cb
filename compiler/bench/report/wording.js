// Numbers as the page spells them.

const grouping = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });

const whole = (value) => grouping.format(Math.round(value) || 0);
const percent = (value) => `${value.toFixed(1)}%`;
const share = (part, all) => percent(all > 0 ? (100 * part) / all : 0);
const count = (value) =>
  Math.abs(value) < 10 ? String(Number(value.toPrecision(2))) : whole(value);
const counted = (number, noun) => `${whole(number)} ${noun}${number === 1 ? "" : "s"}`;
const kibibytes = (bytes) => `${whole(Math.ceil(bytes / 1024))} KiB`;

// `spell` is any of the others.
function signed(value, spell) {
  const size = spell(Math.abs(value));
  if (size === spell(0)) return size;
  return (value > 0 ? "+" : "−") + size;
}

function duration(ns) {
  if (ns < 1e3) return `${whole(ns)} ns`;
  return ns < 1e6 ? `${(ns / 1e3).toFixed(1)} µs` : `${(ns / 1e6).toFixed(2)} ms`;
}
