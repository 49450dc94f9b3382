export { openFiles } from "./dialog";
