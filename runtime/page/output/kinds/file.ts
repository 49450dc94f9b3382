import { fileLink } from "../../files/written";
import type { Kind } from "../area";

export const drawFile: Kind<"file"> = (event, area) => [area.place(fileLink(event))];
