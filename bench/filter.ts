import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { familyOf } from "./processes.ts";

/** A running program that answers each line of its input with one line. Disposing of it ends its input. */
export class Filter implements AsyncDisposable {
  readonly #child: ChildProcessWithoutNullStreams;
  readonly #answers: AsyncIterator<string>;
  readonly #complaints: Promise<string>;
  readonly #closed: Promise<unknown>;

  constructor(program: string, ...parameters: (string | number)[]) {
    this.#child = spawn(program, parameters.map(String));
    this.#closed = once(this.#child, "close");
    this.#answers = createInterface(this.#child.stdout)[Symbol.asyncIterator]();
    this.#complaints = text(this.#child.stderr);
    // `ask` reports a program that has gone, with what it said.
    this.#child.stdin.on("error", () => {});
  }

  /** Its process, then those that it started. */
  get pids(): number[] {
    return familyOf(this.#child.pid!);
  }

  async ask(lines: readonly string[]): Promise<string[]> {
    this.#child.stdin.write(lines.map((line) => `${line}\n`).join(""));
    return Array.fromAsync(lines, async () => {
      const answer = await this.#answers.next();
      if (answer.done) throw new Error(`${this.#child.spawnargs.join(" ")} stopped:\n${await this.#complaints}`);
      return answer.value;
    });
  }

  /** For a program that speaks JSON. */
  async call<Answer>(request: unknown): Promise<Answer> {
    const [answer] = await this.ask([JSON.stringify(request)]);
    return JSON.parse(answer!) as Answer;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.#child.stdin.end();
    await this.#closed;
  }
}
