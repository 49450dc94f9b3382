// Shows one element of a page and hides the rest, whatever the theme.

import { element } from "../core/dom";
import { site } from "../core/site";
import { text } from "../core/text";

const CONTENT = ["article", "[role=main]", "main", "body"];

function lessonContent(): HTMLElement {
  const lesson = document.querySelector("live-lesson");
  const found = CONTENT.map((selector) => lesson?.closest(selector) ?? document.querySelector(selector));
  return found.find(Boolean) as HTMLElement;
}

/** Cells and questions that can stand alone, by the name that `?embed=` takes. */
export function embeddable(): Map<string, HTMLElement> {
  const found = document.querySelectorAll<HTMLElement>("run-python:not([hidden]), pencil-question");
  return new Map([...found].map((each) => [each.id || JSON.parse(each.dataset.cell ?? "{}").key, each]));
}

/** Hides the rest of the page, and returns a function that brings it back. */
export function isolate(shown: HTMLElement): () => void {
  const opened: HTMLDetailsElement[] = [];
  shown.dataset.embed = "shown";
  for (let outer = shown.parentElement; outer; outer = outer.parentElement) {
    outer.dataset.embed = "around";
    if (outer instanceof HTMLDetailsElement && !outer.open) opened.push(outer);
  }
  for (const details of opened) details.open = true;
  return () => {
    for (const details of opened) details.open = false;
    for (const each of document.querySelectorAll("[data-embed]")) each.removeAttribute("data-embed");
  };
}

export function footer(id: string): HTMLElement {
  const page = new URL(location.href);
  page.searchParams.delete("embed");
  page.hash = id;
  const link = element("a", { href: page.href, target: "_blank" }, text("embed.open", { course: site.name }));
  // A sandbox can drop downloads and new tabs without a sign, so the address is there to be copied.
  const sandboxed = window.origin === "null" && location.protocol !== "file:";
  const advice = sandboxed ? [element("span", {}, text("embed.sandboxed", { address: page.href }))] : [];
  return element("p", { class: "ll-embed-footer", "data-embed": "kept" }, link, ...advice);
}

/** Shows the cell or question with this id, or the lesson if the id is empty. */
export function showAlone(id: string, withFooter: boolean): void {
  if (document.querySelector("[data-embed=shown]")) return;
  const one = embeddable().get(id);
  const shown = one ?? lessonContent();
  isolate(shown);
  // Material's hotkeys would follow these out of the embedded view.
  for (const link of document.querySelectorAll("link[rel=prev], link[rel=next]")) link.remove();
  if (id && !one) {
    shown.prepend(element("p", { class: "ll-embed-missing", role: "alert" }, text("embed.missing", { id })));
  }
  if (withFooter) shown.insertAdjacentElement(one ? "afterend" : "beforeend", footer(one ? id : ""));
}

/** Canvas fits a frame to its content when told the height this way. */
export function reportHeight(): void {
  new ResizeObserver(() => {
    const height = Math.ceil(document.documentElement.getBoundingClientRect().height);
    parent.postMessage({ subject: "lti.frameResize", height }, "*");
  }).observe(document.documentElement);
}
