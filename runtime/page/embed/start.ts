// Fits a page to where it was opened: a frame, an LMS or a folder.

import { openDialog } from "../core/dialog";
import { button, element } from "../core/dom";
import { loadPart } from "../core/parts";
import { text } from "../core/text";
import { addMenuEntry } from "../lesson/menu";
import { launchPage } from "../lms/start";
import { linkFromFrame, linkToIndexFiles } from "./links";
import { reportHeight, showAlone } from "./view";

const askedFor = () => new URLSearchParams(location.search).get("embed");
const embedded = launchPage !== undefined || askedFor() !== null;
const fromFolder = location.protocol === "file:";

// Before the page is parsed, so that the theme's header is never painted.
if (embedded) document.documentElement.dataset.embed = "waiting";

function embed(): void {
  const show = () => showAlone(askedFor() ?? "", !launchPage);
  show();
  // Material's instant navigation swaps the page's content without a load.
  new MutationObserver(show).observe(document.body, { childList: true });
  if (launchPage) {
    linkFromFrame(() => {});
    return;
  }
  reportHeight();
  linkFromFrame((link) => {
    if (askedFor()) link.target = "_blank";
    else if (!link.search) link.search = "embed";
  });
}

/** In a folder, search needs the script that an offline export or Material's `offline` plugin adds. */
function explainSearch(): void {
  if (document.querySelector("script[src*='livelesson/search-']")) return;
  const results = document.querySelector(".md-search-result__meta, #mkdocs-search-results");
  results?.replaceChildren(text("embed.no_search"));
  // Material's search was never set up here, so it does not open by itself.
  document.querySelector(".md-search__input")?.addEventListener("focus", () => {
    document.querySelector<HTMLElement>("#__search:not(:checked)")?.click();
  });
}

export function start(): void {
  if (fromFolder) {
    linkToIndexFiles();
    explainSearch();
  }
  if (embedded) embed();
  else if (!fromFolder) addMenuEntry(() => button(text("embed.title"), offerSnippet));
}

async function offerSnippet(): Promise<void> {
  const part = await loadPart<typeof import("./part")>("embed").catch(() => undefined);
  if (part) part.offerSnippet();
  else openDialog(text("embed.title"), element("p", {}, text("embed.failed")));
}
