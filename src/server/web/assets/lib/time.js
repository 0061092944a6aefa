export { pause } from "../client/time.js";
