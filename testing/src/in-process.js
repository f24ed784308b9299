import { Readable, Writable } from "node:stream";

let isRunning = false;

/**
 * Runs a program's `main` with this process standing in for its own, which spares starting Node,
 * compiling modules and loading grammars. `main` gives the exit code, or sets `process.exitCode`.
 */
export async function runInProcess(main, { argv = [], cwd, env, input }) {
  // Taking turns would let a test of a race pass with no race in it.
  if (isRunning)
    throw new Error("Runs that overlap need processes of their own: use spawnCodelens.");
  const stdin = Readable.from(input?.length ? [Buffer.from(input)] : [], { objectMode: false });
  const [stdout, stderr] = [recorder(1), recorder(2)];
  const before = { cwd: process.cwd(), env: { ...process.env }, exitCode: process.exitCode };
  process.exitCode = undefined;
  process.chdir(cwd);
  setEnvironment(env);
  const restore = replace({ argv: [process.execPath, ...argv], stdin, stdout, stderr });
  isRunning = true;
  try {
    const code = (await main()) ?? process.exitCode ?? 0;
    return { code, stdout: stdout.text(), stderr: stderr.text() };
  } finally {
    isRunning = false;
    restore();
    process.exitCode = before.exitCode;
    process.chdir(before.cwd);
    setEnvironment(before.env);
  }
}

function recorder(fd) {
  const chunks = [];
  const stream = new Writable({
    write(chunk, _encoding, done) {
      chunks.push(chunk);
      done();
    },
  });
  return Object.assign(stream, { fd, text: () => Buffer.concat(chunks).toString() });
}

function replace(properties) {
  const originals = Object.keys(properties).map((name) => [
    name,
    Object.getOwnPropertyDescriptor(process, name),
  ]);
  for (const [name, value] of Object.entries(properties))
    Object.defineProperty(process, name, { value, configurable: true });
  return () => Object.defineProperties(process, Object.fromEntries(originals));
}

/** In place, since `os.homedir` and the like read the real variables and not the object. */
export function setEnvironment(env) {
  for (const name of Object.keys(process.env))
    if (env[name] === undefined) delete process.env[name];
  for (const [name, value] of Object.entries(env))
    if (value !== undefined) process.env[name] = value;
}
