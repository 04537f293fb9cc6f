import type { InferenceSession } from "onnxruntime-node";
import { toOnnx } from "./onnx.ts";
import type { Data, Tensor, Value } from "./value.ts";

export type Feeds = Readonly<Record<string, Tensor<Data>>>;

/** How programs use the machine. */
export interface Runtime {
  readonly threads: number;
  /** Awaited before every native run, which cannot be interrupted: the place to pause or to cancel by throwing. */
  readonly beforeRun?: () => Promise<void>;
}

// The runtime reads this once, as it loads, which is why it is imported late.
process.env["ORT_DISABLE_TELEMETRY"] = "1";
const ort = await import("onnxruntime-node");

/** A graph compiled by ONNX Runtime. Its outputs are float32. */
export class Program<Output extends string> implements AsyncDisposable {
  readonly #session: InferenceSession;
  readonly #runtime: Runtime;

  private constructor(session: InferenceSession, runtime: Runtime) {
    this.#session = session;
    this.#runtime = runtime;
  }

  /** `folder` holds the files of the graph's external values. */
  static async compile<Output extends string>(
    outputs: Readonly<Record<Output, Value>>,
    runtime: Runtime,
    folder?: string,
  ): Promise<Program<Output>> {
    const session = await ort.InferenceSession.create(toOnnx(outputs), {
      intraOpNumThreads: runtime.threads,
      // Failures are thrown as well, so the log would only repeat them.
      logSeverityLevel: 4,
      // A pattern is planned per input shape, and ours rarely repeat.
      enableMemPattern: false,
      extra: {
        session: {
          // Each program has its own threads, which must not spin while another program runs.
          force_spinning_stop: "1",
          set_denormal_as_zero: "1",
          ...(folder && { model_external_initializers_file_folder_path: folder }),
        },
      },
    });
    return new Program(session, runtime);
  }

  /** Feeds that the graph has no input for are ignored. Outputs are copied, so `wanted` can spare the large ones. */
  async run(feeds: Feeds, wanted: readonly string[] = this.#session.outputNames): Promise<Record<Output, Tensor>> {
    await this.#runtime.beforeRun?.();
    const inputs = this.#session.inputNames.map((name) => {
      const feed = feeds[name];
      if (!feed) throw new Error(`Nothing was fed to the input "${name}"`);
      return [name, new ort.Tensor(feed.data, feed.shape)] as const;
    });
    const results = await this.#session.run(Object.fromEntries(inputs), wanted);
    const outputs = Object.entries(results).map(([name, { dims, data }]) => [name, { shape: dims, data }]);
    return Object.fromEntries(outputs) as Record<Output, Tensor>;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.#session.release();
  }
}
