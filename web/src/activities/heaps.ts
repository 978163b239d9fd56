/** The engine puts only a space between heaps, and on a button `2 5` would be read as 25. */
export function withCommas(heaps: string): string {
  return heaps.replace(/([\d)]) (?=\d)/g, "$1, ").replaceAll(") (", "), (");
}
