/** Ends a vitest run with the line `N passed, N failed`. A file that fails to load counts as failed. */
export default class CountReporter {
  onTestRunEnd(modules, unhandledErrors) {
    const states = modules.flatMap((module) =>
      Array.from(module.children.allTests(), (test) => test.result().state),
    );
    const total = (state) => states.filter((each) => each === state).length;
    const broken = modules.filter((module) => module.errors().length > 0).length;
    const failed = total("failed") + broken + unhandledErrors.length;
    const skipped = total("skipped") > 0 ? `, ${total("skipped")} skipped` : "";
    console.log(`${total("passed")} passed, ${failed} failed${skipped}`);
  }
}
