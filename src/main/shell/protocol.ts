import { isAbsolute, join, relative, sep } from "node:path";
import { pathToFileURL } from "node:url";
import { net, protocol } from "electron";
import { APP_SCHEME } from "../../shared/bridge.ts";

/** The page's address. Every file of the page lies below it. */
export const APP_URL = `${APP_SCHEME}://app/`;

/** Must be called once, before the app is ready. */
export function registerScheme(): void {
  protocol.registerSchemesAsPrivileged([{ scheme: APP_SCHEME, privileges: { standard: true, secure: true } }]);
}

/** Serves the renderer's files, and no others. */
export function serveRenderer(rendererDir: string): void {
  protocol.handle(APP_SCHEME, async ({ url }) => {
    const file = join(rendererDir, decodeURIComponent(new URL(url).pathname.slice(1)) || "index.html");
    const inside = relative(rendererDir, file);
    if (!url.startsWith(APP_URL) || inside.split(sep)[0] === ".." || isAbsolute(inside)) {
      return new Response(null, { status: 404 });
    }
    return net.fetch(pathToFileURL(file).href);
  });
}
