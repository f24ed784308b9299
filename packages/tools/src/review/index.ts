export { homeFromEnvironment, replyCacheIn } from "./stored.js";
export { loadLastReview, saveLastReview } from "./last-review.js";
export { loadRepositorySettings } from "./repository-settings.js";
