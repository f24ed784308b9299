export const MAX_ANALYZER_REPORT_BYTES = 50 * 1024 * 1024;

/** The output of a linter or a scanner. */
export interface AnalyzerReport {
  /** What messages call it. */
  name: string;
  /** SARIF 2.1.0, rdjson or rdjsonl. */
  text: string;
  /** Where in the repository it is saved. That file is then kept from the model. */
  path?: string;
  /** The repository's folder in or above which the analyzer ran. It settles paths that fit several. */
  folder?: string;
  /** The files that were saved after it. Its fixes for them are left out. */
  outdated?: readonly string[];
}
