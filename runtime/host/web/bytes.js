// Numbers and names as file formats hold them.
function littleEndian(number, size) {
  return Array.from({ length: size }, (_, index) => (number >>> (8 * index)) & 0xff);
}

function ascii(text) {
  return new TextEncoder().encode(text);
}
