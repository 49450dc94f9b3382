// A lesson's cells, with the learner's edits, as a script or a notebook that runs outside the browser.

import { download } from "../core/download";
import { loadScript } from "../core/parts";

export type Format = "python" | "notebook";

/** The learner's code, by the key of each cell that has been changed. */
type Edits = Map<string, string>;

/** site/livelesson/build/downloads.py writes these. */
interface Templates {
  name: string;
  /** A piece that `defines` a function is needed only if a cell matches that pattern. */
  setUp: { text: string; defines?: string }[];
  script: {
    heading: string;
    /** `plain` is the author's code as part of a script, if it can be one. `arguments` are for `run_cell`. */
    cells: { key: string; opening: string; source: string; plain: string | null; arguments: string }[];
  };
  /** Places are indexes of the file's cells, whose code is still to be added. */
  notebook: { file: { cells: { source: string }[] }; setUpPlace: number; places: Record<string, number> };
}

const PATIENCE_MS = 60_000;
const GAP = "\n\n\n";

export async function downloadLesson(url: URL, format: Format, edits: Edits): Promise<void> {
  const name = url.pathname.slice(url.pathname.lastIndexOf("/") + 1);
  if (!livelesson.delivered[name])
    await Promise.race([loadScript(url), new Promise((_, giveUp) => setTimeout(giveUp, PATIENCE_MS))]);
  const templates: Templates = JSON.parse(livelesson.delivered[name]);
  if (format === "python") download(`${templates.name}.py`, script(templates, edits), "text/x-python");
  else download(`${templates.name}.ipynb`, notebook(templates, edits), "application/x-ipynb+json");
}

function setUpFor({ setUp }: Templates, cells: string[]): string {
  const needed = setUp.filter(({ defines }) => !defines || cells.some((code) => code.match(defines)));
  return needed.map(({ text }) => text).join(GAP);
}

/** Nothing is known of a learner's code, so `run_cell` keeps a mistake in it from stopping the whole script. */
function script(templates: Templates, edits: Edits): string {
  const cells = templates.script.cells.map(({ key, opening, source, plain, arguments: more }) => {
    const isPlain = plain !== null && !edits.has(key);
    return opening + (isPlain ? plain : `run_cell(${stringLiteral(edits.get(key) ?? source)}${more})`);
  });
  return `${templates.script.heading}${[setUpFor(templates, cells), ...cells].join(GAP)}\n`;
}

/** A Python literal that shows the code as it is, if one can. */
function stringLiteral(code: string): string {
  const quotes = ['"""', "'''"].find((each) => !code.includes(each));
  return quotes && !code.includes("\0") ? `r${quotes}\n${code}\n${quotes}` : JSON.stringify(code);
}

function notebook(templates: Templates, edits: Edits): string {
  const { file, setUpPlace, places } = templates.notebook;
  const sources = templates.script.cells.map(({ key, source }) => {
    file.cells[places[key]].source += edits.get(key) ?? source;
    return file.cells[places[key]].source;
  });
  file.cells[setUpPlace].source = setUpFor(templates, sources);
  return JSON.stringify(file, null, 1);
}
