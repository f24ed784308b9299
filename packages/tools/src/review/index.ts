export { homeFromEnvironment, replyCacheIn } from "../environment/home.js";
export { loadLastReview, saveLastReview } from "../fix/last-review.js";
export { loadRepositorySettings } from "./repository-settings.js";
