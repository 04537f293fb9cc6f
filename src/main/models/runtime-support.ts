/** The systems for which onnxruntime-node has a binary. */
export const RUNTIME_SYSTEMS = ["darwin-arm64", "linux-arm64", "linux-x64", "win32-arm64", "win32-x64"];

/** Why models cannot run on this machine, if they cannot. */
export function runtimeProblem(): string | undefined {
  const system = `${process.platform}-${process.arch}`;
  if (RUNTIME_SYSTEMS.includes(system)) return undefined;
  return `Models cannot run here, since ONNX Runtime has no build for ${system}. Annotating by hand, import and export work.`;
}
