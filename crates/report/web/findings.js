// The list of findings. Choosing one leads to its first example.

/** @import { FindingRow } from "./types.js" */

import { causeLines, curePanel } from "./cure.js";
import { button, byId, fill, fillList, h, hint, onKeys, scrollTo } from "./dom.js";
import { counted, percent } from "./format.js";
import { canShowPath } from "./held.js";
import { chosenFinding, keyOf, store, update, watch } from "./store.js";

/** So many findings that differ only in their object become one row. */
const FEWEST_IN_GROUP = 5;
const MOST_OBJECTS = 500;
const MOST_TRIANGLES = 12;

const cureOf = curePanel(false);

/** @param {FindingRow} finding */
function examplesOf({ examples }) {
  return examples.filter(({ pixel, sample, event }) => canShowPath(sample, event, pixel));
}

/**
 * @param {FindingRow} finding
 * @param {number} [rank] That of the example.
 */
export function chooseFinding(finding, rank = 0) {
  const example = examplesOf(finding)[rank];
  const place = example ? { ...example, pixel: `${example.pixel}` } : { pixel: "", sample: null, event: null };
  update({ finding: keyOf(finding), lpe: "", all: false, large: "paths", ...place });
}

/** @param {FindingRow} finding */
function shownExample(finding) {
  return examplesOf(finding).findIndex(({ pixel, sample }) => `${pixel}` === store.pixel && sample === store.sample);
}

/** @returns {FindingRow[][]} The findings of each row. */
function groups() {
  const all = store.findings?.findings ?? [];
  /** @param {FindingRow} finding */
  const kindOf = ({ severity, detector, cause_code, flags }) => `${severity} ${detector} ${cause_code} ${flags}`;
  const kinds = Map.groupBy(all, kindOf);
  return all.flatMap((finding) => {
    const alike = kinds.get(kindOf(finding)) ?? [];
    if (alike.length < FEWEST_IN_GROUP) return [[finding]];
    return alike[0] === finding ? [alike] : [];
  });
}

/**
 * @param {FindingRow[]} group
 * @param {FindingRow} chosen
 */
function objectChips(group, chosen) {
  const first = MOST_OBJECTS * Math.floor(group.indexOf(chosen) / MOST_OBJECTS);
  const end = first + MOST_OBJECTS;
  /** @param {FindingRow} finding */
  const chip = (finding, label = finding.object ?? "no object") => button(label, () => chooseFinding(finding), finding === chosen ? "chip on" : "chip");
  return h(
    "p",
    "chips members",
    first > 0 && chip(group[first - 1], "Earlier"),
    ...group.slice(first, end).map((finding) => chip(finding)),
    end < group.length && chip(group[end], `${group.length - end} more`),
  );
}

/** @param {FindingRow} finding */
function details(finding) {
  const { symptom, cause, cause_code, cause_tested, flags, share, follows, primitives } = finding;
  const triangles = primitives.slice(0, MOST_TRIANGLES).join(", ") + (primitives.length > MOST_TRIANGLES ? ", …" : "");
  const chips = examplesOf(finding).map(({ pixel, sample }, rank) =>
    button(`${pixel} #${sample}`, () => chooseFinding(finding, rank), rank === shownExample(finding) ? "chip on" : "chip"),
  );
  return [
    h("p", "", symptom),
    share !== null && share > 0 && h("p", "dim", `It touches ${percent(share)} of the picture.`),
    ...(cause ? causeLines(cause, { tested: cause_tested, code: cause_code }, flags) : []),
    cause_tested && cureOf({ of: store.findings?.findings.indexOf(finding) ?? 0 }),
    follows && h("p", "dim", `It follows from ${follows}, which fired earlier on these paths.`),
    primitives.some((primitive) => primitive > 0) && h("p", "dim", `Triangles ${triangles}`),
    chips.length > 0 && h("p", "chips examples", h("span", "dim", "Examples"), ...chips),
    chips.length === 0 && finding.examples.length > 0 && h("p", "dim", "This report has no room for its examples; pathscope view shows them."),
  ];
}

/**
 * @param {FindingRow[]} group
 * @param {FindingRow | undefined} chosen One of the group, if any is.
 */
function row(group, chosen) {
  const { detector, object, severity, count } = chosen ?? group[0];
  const isGroup = group.length > 1;
  const subject = isGroup ? counted(group.length, "object") : object;
  const share = `${counted(count, "sample")}, ${percent(count / (store.findings?.samples ?? 1))} of all`;
  const name = h("span", "grow", h("b", "", detector), subject !== null && h("span", "dim", " on "), subject);
  name.title = name.textContent;
  const figure = count > 0 && !isGroup && h("span", { className: "figure", title: share }, count.toLocaleString("en"));
  const member = chosen && isGroup ? [objectChips(group, chosen), h("p", "", h("b", "", object), count > 0 && `: ${share}`)] : [];
  return h("li", `finding ${severity}`, h("div", "line", h("span", "badge", severity), name, figure), chosen && h("div", "details", ...member, ...details(chosen)));
}

/** Why finding no defect does not show that there is none. */
function doubts() {
  const { findings, state, isConnected } = store;
  return [
    ...(findings?.caveats ?? []),
    findings?.skipped.length && "Some detectors were skipped; the notes say why.",
    (state?.progress?.is_busy || findings?.samples !== store.checked) && "The render is still going.",
    (state?.problem || !isConnected) && "This may be out of date; see the message above.",
  ].filter(Boolean);
}

/** It is green only if everything was checked, and nothing is wrong. */
function conclusion() {
  const found = store.findings;
  if (!found) return hint("Findings appear after the first pass over the picture.");
  const severities = found.findings.map(({ severity }) => severity);
  const allowed = severities.filter((severity) => severity === "allowed").length;
  /** @param {string} text */
  const unsure = (text) => h("p", "conclusion advice", h("b", "", text), h("span", "dim", doubts().join(" ")));
  if (severities.includes("defect")) return found.caveats.length > 0 && h("p", "conclusion dim", found.caveats.join(" "));
  if (found.samples === 0) return unsure("There is no path to check");
  if (allowed > 0) return unsure(`${counted(allowed, "defect")} found, and allowed`);
  return doubts().length > 0 ? unsure("No defect in what was checked") : h("p", "conclusion clean", h("b", "", "No defect found"));
}

/** @param {number} step Past the last example of a group's object comes the next object. */
function nextExample(step) {
  const finding = chosenFinding();
  if (!finding) return;
  const [rank, group] = [shownExample(finding) + step, groups().find((group) => group.includes(finding)) ?? []];
  const neighbour = group[group.indexOf(finding) + step];
  if (examplesOf(finding)[rank]) chooseFinding(finding, rank);
  else if (neighbour) chooseFinding(neighbour);
}

export function showFindings() {
  if (store.state?.verdict) return;
  const [list, head] = [byId("findings"), byId("findings-head")];
  watch(["findings", "state", "isConnected"], () => {
    const [found, said] = [store.findings, conclusion()];
    byId("findings-count").textContent = found ? `${found.buggy_samples.toLocaleString("en")} buggy of ${counted(found.samples, "sample")}` : "";
    // The same text is left alone, since it may be selected.
    if (!said || !said.isEqualNode(head.firstChild)) fill(head, said);
  });
  watch(["findings", "finding", "pixel", "sample"], () => {
    const [rows, chosen, scrolled] = [groups(), chosenFinding(), list.querySelector(".members")?.scrollTop];
    const index = rows.findIndex((group) => chosen && group.includes(chosen));
    fillList(list, rows.map((group, at) => row(group, at === index ? chosen : undefined)), index, (at) => chooseFinding(rows[at][0]));
    list.querySelector(".members")?.scrollTo(0, scrolled ?? 0);
    list.querySelectorAll(".members .on").forEach((chip) => scrollTo(chip, "nearest"));
  });
  onKeys(list, { ArrowLeft: () => nextExample(-1), ArrowRight: () => nextExample(1) });
  onKeys(document.body, { u: () => update({ finding: "", object: "" }) });
}
