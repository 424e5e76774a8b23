// The zombie game as a user's file, which goes through the loader and all its checks.
export { default } from "../src/games/zombie/index.js";
