// A separate entry, so that a review with no model does not load these schemas.

export { BYTES_PER_TOKEN } from "../model/tokens.js";
export { type Block, blocksToMarkdown } from "../report/formats/document.js";
export { reportSchema } from "../report/report-schema.js";
export type { Details, QuestionOptions } from "./ask/ask.js";
export { asChange, type TextFile } from "./ask/whole-files.js";
export { type Clarification, type Consultation, consult } from "./assistant/consult.js";
export { reviewOrAsk } from "./assistant/review-or-ask.js";
export { answerAboutChange } from "./diff/answer-about-change.js";
export { breakingChangesSchema, findBreakingChanges } from "./diff/breaking-changes.js";
export { assessComplexity, complexitySchema } from "./diff/complexity.js";
export { type DiffSubject, diffSubject } from "./diff/diff-subject.js";
export { assessImpact, impactSchema } from "./diff/impact.js";
export { riskSchema, scoreRisk } from "./diff/risk.js";
export { suggestedPatchSchema, suggestPatch } from "./diff/suggest-patch.js";
export { planTests, testPlanSchema } from "./diff/test-plan.js";
export { withGraph } from "./diff/with-graph.js";
export { answerQuestion, answerSchema } from "./file/answer-question.js";
export { documentationSchema, writeDocumentation } from "./file/documentation.js";
export { type FileSubject, fileSubject } from "./file/file-subject.js";
export { refactoringSchema, suggestRefactoring } from "./file/refactor.js";
export { findSmells, smellsSchema } from "./file/smells.js";
export { verificationSchema, verifyByRunning } from "./file/verify-logic.js";
export { searchWeb } from "./web-search.js";
