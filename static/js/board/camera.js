// The projection of app/web/board/camera.py. A camera's `zoom`, `left` and `top` fit a turned board into its frame.
export function cameraOf(svg) {
  const [size, tilt, yaw, distance, centreHeight] = svg.dataset.camera.split(" ").map(Number);
  return { size, tilt, yaw, distance, centreHeight, zoom: 1, left: 0, top: 0 };
}

export function centreOf({ size, centreHeight }, cell) {
  const [level, column, row] = [cell[0] - 1, cell.charCodeAt(1) - 97, cell[2] - 1];
  const offset = (level - size + 1) / 2;
  return [column + offset, row + offset, level / Math.SQRT2 + centreHeight];
}

export const rotated = (x, y, angle) => [x * Math.cos(angle) - y * Math.sin(angle), x * Math.sin(angle) + y * Math.cos(angle)];

export function project({ tilt, yaw, distance, zoom, left, top }, point) {
  const x = point[0] * Math.cos(yaw) - point[1] * Math.sin(yaw);
  const y = point[0] * Math.sin(yaw) + point[1] * Math.cos(yaw);
  const scale = (zoom * distance) / (distance - point[2] * Math.cos(tilt) + y * Math.sin(tilt));
  return [left + 100 * x * scale, top - 100 * (y * Math.cos(tilt) + point[2] * Math.sin(tilt)) * scale, scale];
}

// Finds the point at height `z` that the server drew at this place.
export function unproject({ tilt, yaw, distance }, [drawnX, drawnY], z) {
  const [up, cos, sin] = [-drawnY / 100, Math.cos(tilt), Math.sin(tilt)];
  const y = (distance * z * sin - up * (distance - z * cos)) / (up * sin - distance * cos);
  return [...rotated((drawnX * (distance - z * cos + y * sin)) / distance / 100, y, -yaw), z];
}

export function transformAt(camera, point) {
  const [x, y, scale] = project(camera, point);
  return `translate(${x.toFixed(1)} ${y.toFixed(1)})scale(${scale.toFixed(3)})`;
}

// The transform of something flat, whose own unit is `unit` spheres long.
export function flatAt(camera, [x, y, z], unit) {
  const [at, ...axes] = [[x, y, z], [x + unit, y, z], [x, y + unit, z]].map((point) => project(camera, point));
  return `matrix(${axes.map((end) => `${end[0] - at[0]} ${end[1] - at[1]}`).join(" ")} ${at[0]} ${at[1]})`;
}
