// Bundles the page into `dist`, adds the licence notices, and holds the whole to its limit of size.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "vite";

import { licenseNotices } from "./licenses";
import { DIST, fail, WEB } from "./project";
import { gzippedSize } from "./size";

const MAX_GZIPPED_BYTES = 1_500_000;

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
