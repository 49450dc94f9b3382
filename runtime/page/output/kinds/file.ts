import { downloadButton } from "../../files/download-button";
import type { Kind } from "../area";

export const drawFile: Kind<"file"> = (event, area) => [area.place(downloadButton(event))];
