// Bundles the page into `dist`, adds the licence notices, and holds the whole to its limit of size.

import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "vite";

import { licenseNotices } from "./licenses";
import { DIST, fail, WEB } from "./project";

const MAX_GZIPPED_BYTES = 1_500_000;

function gzippedSize(folder: string): number {
  return readdirSync(folder, { recursive: true, encoding: "utf8" })
    .map((name) => join(folder, name))
    .filter((path) => statSync(path).isFile())
    .reduce((total, path) => total + gzipSync(readFileSync(path)).length, 0);
}

function inMegabytes(bytes: number): string {
  return `${(bytes / 1e6).toFixed(2)} MB`;
}

await build({ root: WEB });
writeFileSync(join(DIST, "licenses.txt"), licenseNotices());

const size = gzippedSize(DIST);
console.log(`The page is in ${DIST}. It is ${inMegabytes(size)} gzipped in all.`);
if (size > MAX_GZIPPED_BYTES) {
  fail(`the page may be at most ${inMegabytes(MAX_GZIPPED_BYTES)} gzipped`);
}
