export { joinPackedCaches, portableCache } from "./portable-cache.js";
