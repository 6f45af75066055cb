// Blocks of the console's samples as a WAV file.
function riffChunk(name, parts) {
  const contents = new Blob(parts);
  return new Blob([name, Uint8Array.from(littleEndian(contents.size, 4)), contents]);
}

function encodeWav(blocks) {
  const PCM = 1, CHANNELS = 1, BYTES_IN_SAMPLE = 2;
  const format = Uint8Array.of(
    ...littleEndian(PCM, 2), ...littleEndian(CHANNELS, 2),
    ...littleEndian(SAMPLE_RATE, 4), ...littleEndian(SAMPLE_RATE * BYTES_IN_SAMPLE, 4),
    ...littleEndian(BYTES_IN_SAMPLE, 2), ...littleEndian(8 * BYTES_IN_SAMPLE, 2));
  const file = riffChunk("RIFF", ["WAVE", riffChunk("fmt ", [format]), riffChunk("data", blocks)]);
  return new Blob([file], { type: "audio/wav" });
}
