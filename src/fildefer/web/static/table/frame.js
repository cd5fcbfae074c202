export { refuse } from "../lib/refuse.js";
