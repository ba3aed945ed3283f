/** Files in the layout of the DOS game, with invented content, for the real `lgc-pg` to convert. */

const SIDE = 70;
const TYPES = 440;

function bytes(length, values) {
  const buffer = Buffer.alloc(length);
  for (const [offset, value] of Object.entries(values))
    Buffer.from(value).copy(buffer, Number(offset));
  return buffer;
}

const words = (...values) => Buffer.from(new Int32Array(values).buffer);
const repeat = (count, buffer) => Buffer.concat(Array(count).fill(buffer));

/** A picture file whose entries all point at one nearly blank picture of 60 by 50. */
function pictures(count) {
  const picture = [
    bytes(8, { 0: [49], 2: [59] }),
    words(0, 0, 59, 49),
    repeat(50, Buffer.from([4, 1, 0])),
  ];
  return Buffer.concat([
    Buffer.from("1.10"),
    words(count),
    repeat(count, words(8 + 8 * count, 0)),
    ...picture,
  ]);
}

export function inventedOriginal(folder) {
  const type = bytes(50, {
    0: "Rifles",
    21: [5, 3, 0, 1, 6, 6, 1],
    31: [2, 0, 2, 0, 3, 3, 0, 6],
    41: [5],
    46: [1, 36, 46],
  });
  const flags = 123 + 3 * SIDE * SIDE;
  const map = bytes(123 + 7 * SIDE * SIDE, {
    101: [SIDE - 1, 0, SIDE - 1],
    [flags + 3 * SIDE + 3]: [8],
  });
  const unit = (nation, x) => [1, 0, 0, 0, nation, 0, 0, x, 0, 4, 0, 10, 0, 0];
  const game = bytes(2000, {
    21: [10, 1, 9, 39, 0, 1],
    33: [1, 1],
    135: [...unit(8, 4), ...unit(15, 6)],
  });
  const files = {
    "FLAGS.SHP": pictures(24),
    "TACICONS.SHP": pictures(256),
    "TACMAP.SHP": pictures(720),
    "EXPLODE.SHP": pictures(6),
    "PANZEQUP.EQP": Buffer.concat([Buffer.from([TYPES % 256, TYPES >> 8]), repeat(TYPES, type)]),
    "MAPNAMES.STR": bytes(22, { 0: [1], 2: "Plain" }),
    "SCENSTAT.BIN": bytes(8000, {}),
  };
  for (let number = 1; number <= 38; number++) {
    files[`MAP${String(number).padStart(2, "0")}.SET`] = map;
    files[`GAME${String(number).padStart(3, "0")}.SCN`] = game;
  }
  return Object.fromEntries(
    Object.entries(files).map(([name, content]) => [`${folder}/${name}`, content]),
  );
}
