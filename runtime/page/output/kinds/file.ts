import type { Kind } from "../area";
import { downloadButton } from "../download-button";

export const drawFile: Kind<"file"> = (event, area) => [area.place(downloadButton(event))];
