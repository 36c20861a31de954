// Divides a rectangle in proportion, in strips whose tiles stay as near to squares as they can.

/** @typedef {{x: number, y: number, width: number, height: number}} Box */

/**
 * Where the strip that starts at `start` ends: it grows for as long as its most oblong tile improves.
 * @param {number[]} areas
 * @param {number} start
 * @param {number} length of the strip
 */
function stripEnd(areas, start, length) {
  let area = 0;
  let best = Infinity;
  let end = start;
  for (; end < areas.length; end++) {
    const square = ((area + areas[end]) / length) ** 2;
    const worst = Math.max(areas[start] / square, square / areas[end]);
    if (worst > best) break;
    best = worst;
    area += areas[end];
  }
  return { end, area };
}

/**
 * @param {number[]} sizes positive, largest first
 * @param {Box} box
 * @returns {Box[]} one for each size
 */
export function squarify(sizes, box) {
  const scale = (box.width * box.height) / sizes.reduce((sum, size) => sum + size, 0);
  const areas = sizes.map((size) => size * scale);
  const rest = { ...box };
  const tiles = [];
  while (tiles.length < areas.length) {
    const upright = rest.width > rest.height;
    const length = upright ? rest.height : rest.width;
    const { end, area } = stripEnd(areas, tiles.length, length);
    const thickness = area / length;
    for (let offset = 0; tiles.length < end;) {
      /** @type {number} */
      const extent = areas[tiles.length] / thickness;
      tiles.push(
        upright
          ? { x: rest.x, y: rest.y + offset, width: thickness, height: extent }
          : { x: rest.x + offset, y: rest.y, width: extent, height: thickness },
      );
      offset += extent;
    }
    rest[upright ? "x" : "y"] += thickness;
    rest[upright ? "width" : "height"] -= thickness;
  }
  return tiles;
}
