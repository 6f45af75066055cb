// Files dropped on the game, which a cart reads from its serial channels.
const FILE_CHANNEL = 0x800, IMAGE_CHANNEL = 0x802;
const PNG_SIGNATURE = [0x89, 0x50, 0x4e, 0x47];
const LARGEST_IMAGE_SIDE = 4096;
const LARGEST_DROP_MIB = 64;
const BYTES_IN_MIB = 1 << 20;
const BYTES_IN_PIXEL = 4;

function nearestColour(palette, red, green, blue) {
  let nearest = 0;
  let leastDistance = Infinity;
  for (let colour = 0; colour < ORDINARY_COLOURS; colour++) {
    const rgb = palette[colour];
    const distance = (rgb[0] - red) ** 2 + (rgb[1] - green) ** 2 + (rgb[2] - blue) ** 2;
    if (distance < leastDistance) {
      leastDistance = distance;
      nearest = colour;
    }
  }
  return nearest;
}

// An image is its width and height, 16 bits each, and then a colour for each pixel.
async function fitImage(file, palette) {
  const bitmap = await createImageBitmap(file, { colorSpaceConversion: "none" });
  const { width, height } = bitmap;
  if (Math.max(width, height) > LARGEST_IMAGE_SIDE) {
    throw new Error(`it is more than ${LARGEST_IMAGE_SIDE} pixels across`);
  }
  const context = make("canvas", { width, height }).getContext("2d");
  context.fillRect(0, 0, width, height);
  context.drawImage(bitmap, 0, 0);
  const rgba = context.getImageData(0, 0, width, height).data;

  const header = [...littleEndian(width, 2), ...littleEndian(height, 2)];
  const image = new Uint8Array(header.length + width * height);
  image.set(header);
  for (let pixel = 0; pixel < width * height; pixel++) {
    const at = pixel * BYTES_IN_PIXEL;
    image[header.length + pixel] = nearestColour(palette, rgba[at], rgba[at + 1], rgba[at + 2]);
  }
  return image;
}

async function dropFile(file, machine) {
  if (file.size > LARGEST_DROP_MIB * BYTES_IN_MIB) {
    throw new Error(`it is over ${LARGEST_DROP_MIB} MiB`);
  }
  const bytes = new Uint8Array(await file.arrayBuffer());
  const isPng = PNG_SIGNATURE.every((byte, index) => bytes[index] === byte);
  if (isPng) machine.drop(IMAGE_CHANNEL, await fitImage(file, machine.palette()));
  else machine.drop(FILE_CHANNEL, bytes);
}

function acceptDrops(player) {
  part("game").addEventListener("dragover", (event) => event.preventDefault());
  part("game").addEventListener("drop", (event) => {
    event.preventDefault();
    const file = event.dataTransfer.files[0];
    if (!file) return;
    // Fetching the file took the focus away.
    player.play();
    dropFile(file, player.machine).catch((error) => {
      player.notices.tell("drop", [`Cannot read ${file.name}: ${error.message}`]);
    });
  });
}
