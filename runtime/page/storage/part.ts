export { storedContent } from "./upload-contents";
