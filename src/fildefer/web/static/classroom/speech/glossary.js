export { openGlossary } from "../../practice/glossary.js";
