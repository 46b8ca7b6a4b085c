/**
 * Answers the questions of action.yml from the JSON reports: `node query.js QUESTION FOLDER [BASE]`.
 * It is JavaScript, since a runner has the action's files with no build and no dependencies.
 */
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join, posix } from "node:path";

/**
 * @typedef {import("../src/engine/findings/types.ts").LocatedFinding} Finding
 * @typedef {{ findings: Finding[], failing: string[], insideUnseen?: string, review?: { release: string | null } }} Report
 */

const [question = "", folder = "", base = ""] = process.argv.slice(2);

/** @type {(name: "check" | "review") => Report} */
const read = (name) => JSON.parse(readFileSync(join(folder, `${name}.json`), "utf8"));

/** @type {(...args: string[]) => string} */
const git = (...args) => spawnSync("git", args, { encoding: "utf8" }).stdout;

/** @type {(finding: Finding) => string} */
const keyOf = ({ rule, tool, schema, pointer, client }) =>
  JSON.stringify([rule, tool, schema, pointer, client]);

function findingsBeyondReview() {
  const reviewed = new Set(read("review").findings.map(keyOf));
  return read("check").findings.filter((finding) => !reviewed.has(keyOf(finding)));
}

/** @type {(file: string, line: number) => boolean} */
function isInDiff(file, line) {
  const hunks = git("diff", "--unified=3", base, "--", file).matchAll(/^@@ \S+ \+(\d+),?(\d*)/gm);
  return [...hunks].some(
    ([, start, size]) => line >= Number(start) && line < Number(start) + Number(size || 1),
  );
}

/**
 * A snapshot holds no zod, so a review cannot tell if a warning about zod is new. The diff can show it.
 * @type {(finding: Finding) => string[]}
 */
function zodAnnotation({ rule, severity, file, position, message, advice }) {
  if (!rule.startsWith("zod/") || severity !== "warning") return [];
  if (!file || !position || !isInDiff(file, position.line)) return [];
  const path = posix.join(git("rev-parse", "--show-prefix").trim(), file);
  const text = `${message}\n${advice}`.replace(/[%\p{Cc}]/gu, encodeURIComponent);
  return [
    `::warning file=${path.replace(/[%:,\p{Cc}]/gu, encodeURIComponent)},line=${position.line},title=${rule}::${text}`,
  ];
}

/** @type {Record<string, () => string | boolean>} */
const ANSWERS = {
  "inside-unseen": () => read("check").insideUnseen ?? "",
  release: () => read("review").review?.release ?? "none",
  // The release is also major if a baseline covers the break.
  breaks: () => read("review").findings.some((each) => each.breaksCallers && each.severity !== "info"),
  "old-failures": () => {
    const { failing } = read("check");
    return findingsBeyondReview().some(({ severity }) => failing.includes(severity));
  },
  "zod-annotations": () => findingsBeyondReview().flatMap(zodAnnotation).join("\n"),
};

const answer = ANSWERS[question];
if (!answer) throw new Error(`Unknown question: ${question}`);
console.log(String(answer()));
