// How many ticks to run at each refresh of the display.
//
// Timestamps may be rounded to whole milliseconds, so no one of them says much. If the display's
// average rate is close to 60 Hz, or to a multiple or a fraction of that, the game counts refreshes
// and every picture stays up equally long. At any other rate it follows the clock.
class Pacer {
  static TICK_MS = 1000 / TICK_RATE;
  static REFRESHES_AVERAGED = 60;
  // How much faster or slower the game may run, to keep in step with the display.
  static TOLERANCE = 0.01;
  // After a longer stall the game carries on from where it was.
  static MOST_TICKS_AT_ONCE = 4;

  lastTime = null;
  intervals = [];
  // Clear of the fractions that refreshes add up to, so that rounding cannot move a tick.
  ticksOwed = 0.01;

  ticksDue(time) {
    const elapsed = time - (this.lastTime ?? time);
    this.lastTime = time;
    if (elapsed <= 0) return 0;
    this.intervals.push(elapsed);
    if (this.intervals.length > Pacer.REFRESHES_AVERAGED) this.intervals.shift();

    this.ticksOwed += this.ticksIn(elapsed);
    const ticks = Math.floor(this.ticksOwed);
    this.ticksOwed -= ticks;
    return Math.min(ticks, Pacer.MOST_TICKS_AT_ONCE);
  }

  ticksIn(elapsed) {
    const refreshMs = this.refreshMs();
    const exact = refreshMs / Pacer.TICK_MS;
    const inStep = exact >= 1 ? Math.round(exact) : 1 / Math.round(1 / exact);
    if (Math.abs(exact / inStep - 1) > Pacer.TOLERANCE) return elapsed / Pacer.TICK_MS;
    return Math.round(elapsed / refreshMs) * inStep;
  }

  // The average leaves out refreshes that were missed.
  refreshMs() {
    const sorted = [...this.intervals].sort((a, b) => a - b);
    const median = sorted[Math.floor(sorted.length / 2)];
    const usual = sorted.filter((interval) => Math.round(interval / median) <= 1);
    return usual.reduce((sum, interval) => sum + interval) / usual.length;
  }
}
