/** When the focused element is removed from the page, moves the focus to the region that contained it. */
export function restoreLostFocus(): void {
  let regions: HTMLElement[] = [];
  let focused: Element | null = null;
  addEventListener("focusin", ({ target }) => {
    if (!(target instanceof HTMLElement) || target.closest("dialog")) return;
    focused = target;
    regions = [...document.querySelectorAll<HTMLElement>("main, [data-holds-focus]")].filter(
      (region) => region.contains(target) || region.tagName === "MAIN",
    );
  });
  new MutationObserver(() => {
    if (focused?.isConnected !== false || document.activeElement !== document.body) return;
    regions.findLast(({ isConnected }) => isConnected)?.focus({ preventScroll: true, focusVisible: false });
  }).observe(document.body, { childList: true, subtree: true });
}
