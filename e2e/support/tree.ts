import type { Page } from "@playwright/test";

export interface TreeSurvey {
  rows: number;
  levels: number;
  /** The names that are clipped, overlapped, outside the tree, or squeezed to a few letters a line. */
  cutOff: string[];
}

/** Expands the tree and scrolls through it, measuring the drawn text of each name. */
export async function surveyTree(page: Page): Promise<TreeSurvey> {
  await page.getByRole("button", { name: "Expand all" }).click();
  return page.getByRole("tree").evaluate(async (tree) => {
    const levels = new Map<string | undefined, number>();
    const cutOff = new Set<string>();
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
    tree.scrollTop = 0;
    for (let isAtEnd = false; !isAtEnd; tree.scrollTop += tree.clientHeight) {
      for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
      const { left } = tree.getBoundingClientRect();
      for (const row of tree.querySelectorAll<HTMLElement>("[role=treeitem]")) {
        const name = row.querySelector("[data-testid=tree-name]") as HTMLElement;
        const range = document.createRange();
        range.selectNodeContents(name);
        const [text, box] = [range.getBoundingClientRect(), name.getBoundingClientRect()];
        const nextTop = row.nextElementSibling?.getBoundingClientRect().top ?? Number.POSITIVE_INFINITY;
        const right = Math.min(box.right, left + tree.clientWidth, innerWidth);
        const isSqueezed = range.getClientRects().length > 1 && box.width < 150;
        const isClipped = text.left < left || text.right > right + 1 || text.bottom > nextTop + 1;
        if (isClipped || isSqueezed || name.textContent.includes("…")) cutOff.add(name.textContent);
        levels.set(row.dataset.index, Number(row.ariaLevel));
      }
      isAtEnd = tree.scrollTop + tree.clientHeight >= tree.scrollHeight - 1;
    }
    return { rows: levels.size, levels: Math.max(...levels.values()), cutOff: [...cutOff] };
  });
}
