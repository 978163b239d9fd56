// Takes the README's picture of the page.

import { join } from "node:path";

import { ROOT } from "./project";
import { visit } from "./visit";

await visit(async (browser, address) => {
  const page = await browser.newPage({ viewport: { width: 1200, height: 800 }, colorScheme: "light" });
  await page.goto(address);
  await page.getByText(/Alice wins from/).first().waitFor();
  await page.waitForLoadState("networkidle");
  await page.screenshot({ path: join(ROOT, "docs", "page.png") });
});
