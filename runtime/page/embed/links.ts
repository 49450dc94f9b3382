// Where a link leads from a frame or from a folder.

import { siteRoot } from "../core/site";

/** Lets `adjust` change a link just before the browser, or the theme, follows it. */
function beforeFollowing(adjust: (link: HTMLAnchorElement) => void): void {
  for (const type of ["click", "auxclick"]) {
    addEventListener(
      type,
      (event) => {
        const link = event.target instanceof Element && event.target.closest("a[href]");
        if (link instanceof HTMLAnchorElement && !link.hasAttribute("download")) adjust(link);
      },
      { capture: true },
    );
  }
}

const inSite = (link: HTMLAnchorElement) => link.href.startsWith(siteRoot.href);

/** A folder has no server to answer for a directory. */
export function linkToIndexFiles(): void {
  beforeFollowing((link) => {
    if (inSite(link) && link.pathname.endsWith("/")) link.pathname += "index.html";
  });
}

/** Other sites refuse to be framed, so they get a new tab; `follow` takes the links to this site's other pages. */
export function linkFromFrame(follow: (link: HTMLAnchorElement) => void): void {
  beforeFollowing((link) => {
    if (link.target || link.getAttribute("href")?.startsWith("#") || !/^(https?|file):$/.test(link.protocol))
      return;
    if (inSite(link) && /(\/|\.html)$/.test(link.pathname)) follow(link);
    else link.target = "_blank";
  });
}
