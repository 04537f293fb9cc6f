// Pages that stand alone: no script, and nothing fetched.

/** Text that is markup already. */
export interface Markup {
  readonly markup: string;
}

type Part = string | number | false | undefined | Markup | readonly Part[];

function rendered(part: Part): string {
  if (part === undefined || part === false) return "";
  if (typeof part !== "object") return String(part).replaceAll(/[&<>"']/g, (mark) => `&#${mark.codePointAt(0)};`);
  return "markup" in part ? part.markup : part.map(rendered).join("");
}

/** Whatever is put into the template stays text, unless it is `Markup`. */
export function markup(template: TemplateStringsArray, ...parts: Part[]): Markup {
  return { markup: String.raw({ raw: template }, ...parts.map(rendered)) };
}

/** The first cell of each row heads it. */
export function table(headings: readonly string[], rows: readonly (readonly Part[])[]): Markup {
  return markup`<table><thead><tr>${headings.map((heading) => markup`<th scope="col">${heading}</th>`)}</tr></thead><tbody>
${rows.map(([first, ...rest]) => markup`<tr><th scope="row">${first}</th>${rest.map((cell) => markup`<td>${cell}</td>`)}</tr>\n`)}</tbody></table>`;
}

export function page(title: string, body: Part): string {
  return markup`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${title}</title>
<style>
body { font: 15px/1.5 system-ui, sans-serif; color: #1a1b1e; background: #fff; max-width: 62rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: break-word }
section { border-top: 1px solid #ced4da; margin-top: 1.5rem }
table { border-collapse: collapse; margin: 0.5rem 0 }
th, td { padding: 0.15rem 0.6rem; text-align: left; border-bottom: 1px solid #e9ecef }
tbody th { font-weight: normal }
small { color: #343a40; white-space: nowrap }
svg { display: block }
.heat { padding: 0.2rem 0.4rem; text-align: center }
</style></head>
<body><main><h1>${title}</h1>
${body}
</main></body></html>
`.markup;
}
