export { showSpeech } from "../../practice/strip.js";
