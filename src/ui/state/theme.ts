import { createStore } from "zustand";
import { readStored, writeStored } from "./browser.ts";

type Theme = "light" | "dark";

const THEME_KEY = "wiretype.theme";
const systemDark = matchMedia("(prefers-color-scheme: dark)");

function preferredTheme(): Theme {
  const chosen = readStored("localStorage", THEME_KEY);
  if (chosen === "light" || chosen === "dark") return chosen;
  return systemDark.matches ? "dark" : "light";
}

export const themeStore = createStore<Theme>(preferredTheme);

function apply(theme: Theme): void {
  document.documentElement.dataset.theme = theme;
  themeStore.setState(theme);
}

export function toggleTheme(): void {
  const theme = themeStore.getState() === "dark" ? "light" : "dark";
  writeStored("localStorage", THEME_KEY, theme);
  apply(theme);
}

systemDark.addEventListener("change", () => apply(preferredTheme()));
apply(preferredTheme());
