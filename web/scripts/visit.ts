// Serves the page in `dist` on this computer for as long as a script looks at it.

import type { Browser } from "playwright-core";
import { preview } from "vite";

import { launchChromium } from "./chromium";
import { fail, WEB } from "./project";

export async function visit(look: (browser: Browser, address: string) => Promise<void>): Promise<void> {
  const server = await preview({ root: WEB, preview: { port: 0 } });
  const address = server.resolvedUrls?.local[0] ?? fail("the server has no address");
  const browser = await launchChromium();
  try {
    await look(browser, address);
  } finally {
    await browser.close();
    await server.close();
  }
}
