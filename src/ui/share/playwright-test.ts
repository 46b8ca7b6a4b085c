import { isOwnCode } from "../../case/case.ts";
import type { CallFacts } from "./bug-report.ts";

/** A test that opens the case and expects today's outcome. */
export function playwrightTest({ state: { tool, converter, direction }, result, link }: CallFacts): string {
  const title = `${direction === "output" ? "the result of " : ""}${tool} with ${converter} and ${result.client} is ${result.outcome}`;
  const run = '  await page.getByRole("button", { name: "Run", exact: true }).click();\n';
  return `import { expect, test } from "@playwright/test";

test(${JSON.stringify(title)}, async ({ page }) => {
  await page.goto(${JSON.stringify(link)});
${isOwnCode(converter) ? run : ""}  await expect(page.getByTestId("call-outcome")).toHaveAttribute("data-outcome", "${result.outcome}", {
    timeout: 25_000,
  });
});
`;
}
