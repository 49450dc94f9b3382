// Makes a value's markup inert: it runs no script and asks nothing of any host.

import DOMPurify from "dompurify";

/** These load things, take input, or reach the top layer, which no clipping holds. */
const FORBID_TAGS = "audio video source track form button select textarea dialog template area".split(" ");
const FORBID_ATTR = "srcset background poster action popover popovertarget usemap".split(" ");
const EMBEDDED_IMAGE = /^data:image\//i;
const LOCAL_URL = /url\(\s*["']?(#|data:image\/)/gi;
/** A backslash could spell any of the others. */
const LOADS = /\\|@import|(url|src|image|image-set)\(/i;

function loads(css: string): boolean {
  return LOADS.test(css.replace(LOCAL_URL, ""));
}

function isAllowed(node: Element, name: string, value: string): boolean {
  if (name === "src") return node.localName === "img" && EMBEDDED_IMAGE.test(value);
  if (name === "href" || name === "xlink:href") {
    if (node instanceof HTMLAnchorElement) return /^(https?:\/\/|mailto:)/i.test(value);
    return value.startsWith("#") || (node.localName === "image" && EMBEDDED_IMAGE.test(value));
  }
  // Many SVG attributes are read as CSS.
  return !((name === "style" || node instanceof SVGElement) && loads(value));
}

function cleanSheet(css: string): string {
  const sheet = new CSSStyleSheet();
  // A sheet that belongs to no document loads nothing.
  sheet.replaceSync(css);
  return [...sheet.cssRules]
    .filter((rule) => (rule instanceof CSSStyleRule || rule instanceof CSSMediaRule) && !loads(rule.cssText))
    .map((rule) => rule.cssText)
    .join("\n");
}

DOMPurify.addHook("uponSanitizeAttribute", (node, attribute) => {
  attribute.keepAttr = isAllowed(node, attribute.attrName, attribute.attrValue);
});

export function clean(markup: string): DocumentFragment {
  const cleaned = DOMPurify.sanitize(markup, {
    FORBID_TAGS,
    FORBID_ATTR,
    ADD_TAGS: ["use"],
    FORCE_BODY: true,
    RETURN_DOM_FRAGMENT: true,
  });
  const fragment = cleaned ?? new DocumentFragment();
  for (const style of fragment.querySelectorAll("style")) style.textContent = cleanSheet(style.textContent);
  // scikit-learn's diagrams fold by checkboxes.
  for (const input of fragment.querySelectorAll("input:not([type=checkbox])")) input.remove();
  for (const link of fragment.querySelectorAll("a[href]")) {
    link.setAttribute("target", "_blank");
    link.setAttribute("rel", "noopener noreferrer");
  }
  return fragment;
}
