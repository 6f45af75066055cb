// Each frame's profile, as runtime/host/profiler/timeline.h keeps it. In a long run a span holds
// several frames, which can then only be chosen together.

const probeKinds = { start: 0, enter: 1, statement: 2, body: 3, all: 16 };

class Timeline {
  static async unpack() {
    const packed = Uint8Array.from(atob(report.timeline.bytes), (byte) => byte.charCodeAt(0));
    const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"));
    return new Timeline(new Uint8Array(await new Response(stream).arrayBuffer()));
  }

  constructor(bytes) {
    this.spanOfFrame = [];
    this.spans = report.timeline.spans.map(
      ([firstPicture, lastPicture, isUsual, start, ...sizes]) => {
        const [cycles, probes, screenshot] = sizes.map((size) =>
          bytes.subarray(start, (start += size)),
        );
        const span = { firstPicture, lastPicture, isUsual, cycles, probes, screenshot };
        span.first = this.spanOfFrame.length;
        while (frames[this.spanOfFrame.length]?.number <= lastPicture) this.spanOfFrame.push(span);
        span.last = this.spanOfFrame.length - 1;
        return span;
      },
    );
  }

  // The least range of whole spans that holds these frames. Ranges are of indices into `frames`.
  widen(first, last) {
    return { first: this.spanOfFrame[first].first, last: this.spanOfFrame[last].last };
  }

  spansIn({ first, last }) {
    return this.spans.filter((span) => span.first >= first && span.last <= last);
  }
}

// The format is in runtime/host/profiler/tally.h. Its numbers may not fit in 32 bits.
function addTally(tally, amounts) {
  let position = 0;
  const takeNumber = () => {
    let number = 0;
    for (let unit = 1; ; unit *= 128) {
      const byte = tally[position++];
      number += (byte % 128) * unit;
      if (byte < 128) return number;
    }
  };
  for (let index = 0; position < tally.length;) {
    index += takeNumber();
    const number = takeNumber();
    amounts[index] += number % 2 === 0 ? number / 2 : (1 - number) / 2;
  }
}
