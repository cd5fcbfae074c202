export { turnsOf } from "../../practice/sentences.js";
