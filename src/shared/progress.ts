export interface Progress {
  /** What is being done, in words for the user, such as "Downloading the encoder". */
  readonly stage: string;
  /** The share of the whole job that is done, from 0 to 1. */
  readonly fraction: number;
}

/** How a caller follows and cancels a long job. */
export interface JobOptions {
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: Progress) => void;
}
