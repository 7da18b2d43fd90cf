export type Rgb = readonly [number, number, number];

export function rgb(hex: string): Rgb {
  const value = Number.parseInt(hex.slice(1), 16);
  return [value >> 16, (value >> 8) & 255, value & 255];
}

export const css = ([r, g, b]: Rgb) => `rgb(${r | 0},${g | 0},${b | 0})`;

/** The colour a share `t` of the way from `a` to `b`. */
export function mix(a: Rgb, b: Rgb, t: number): Rgb {
  return [a[0] + (b[0] - a[0]) * t, a[1] + (b[1] - a[1]) * t, a[2] + (b[2] - a[2]) * t];
}

/** Equal parts of each colour. */
export function blend(colours: readonly Rgb[]): Rgb | undefined {
  return colours.length ? colours.reduce((sum, next, n) => mix(sum, next, 1 / (n + 1))) : undefined;
}
