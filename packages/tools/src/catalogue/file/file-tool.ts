import type { DroppedFinding } from "@codelens/core";
import type { Block, FileSubject, QuestionOptions } from "@codelens/core/questions";
import type * as z from "zod";
import { envelope } from "../../calls/envelope.js";
import { forQuestion } from "../../calls/models.js";
import { defineTool, type Tool } from "../../calls/tool.js";
import { language } from "../../inputs/diff.js";
import { currentFile, fileFacts, filePath, loadFile } from "../../inputs/file.js";
import { readWatched } from "../../inputs/watch.js";

const TIMEOUT_MS = 120_000;

export const fileInput = {
  filePath: filePath.optional().describe("Default: the last load_file."),
  language,
};

interface FileTool<Input extends z.ZodObject, Result>
  extends Pick<Tool<Input>, "name" | "description" | "input" | "command"> {
  result: z.ZodObject;
  errorCode: string;
  analyse(file: FileSubject, options: QuestionOptions, input: z.output<Input>): Promise<Result>;
  view(result: Result & { language: string }): Block[];
}

/** A tool that asks the model about the file that a call names, or else the connection's current one. */
export function fileTool<Input extends z.ZodObject<typeof fileInput>, Result extends object>({
  errorCode,
  analyse,
  ...tool
}: FileTool<Input, Result>): Tool {
  return defineTool<Input, Result & { filePath: string; language: string }>({
    ...tool,
    toolset: "file",
    work: "model",
    paths: ["filePath"],
    result: tool.result.extend(fileFacts),
    replies: envelope(errorCode),
    async run(input, call) {
      const { filePath: named } = input;
      const loaded = await (named
        ? readWatched(
            call,
            () => loadFile(named, call),
            ({ subject }) => subject.lines,
          )
        : currentFile(call));
      const language = input.language ?? loaded.subject.language;
      call.progress(1, "Read the file");
      const options = forQuestion(call, { timeoutMs: TIMEOUT_MS });
      const result = await analyse({ ...loaded.subject, language }, options, input);
      return { ...result, filePath: loaded.filePath, language };
    },
    view(result) {
      const { dropped = [] } = result as { dropped?: DroppedFinding[] };
      return [
        { text: `\`${result.filePath}\`` },
        ...tool.view(result),
        {
          title: "Dropped, as the file does not hold them",
          list: dropped.map(({ title }) => title),
        },
      ];
    },
  });
}
